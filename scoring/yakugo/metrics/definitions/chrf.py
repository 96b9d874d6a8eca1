"""chrF2 (Popović 2015), equal to sacreBLEU's with its defaults.

A sentence's statistics are its n-gram totals, its reference's totals, and their matches.
"""

from collections.abc import Sequence

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Corpus, Floats, Integers, Rows, lengths_of, ratio
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.metric import Metric
from yakugo.metrics.ngrams import NgramIndex, ngram_totals

ORDERS = 6
RECALL_WEIGHT = 2**2


class Chrf(Metric):
    key = "chrf"
    title = "chrF"
    description = Message("The F-score of character n-grams, with more weight on recall.")

    def index(self, block: Block) -> list[tuple[NgramIndex, Integers]]:
        return [
            (NgramIndex([corpus], ORDERS), ngram_totals(corpus.lengths, ORDERS))
            for corpus in map(_characters, block.references)
        ]

    def measure(self, output: Segments, index: list[tuple[NgramIndex, Integers]]) -> Rows:
        """Each sentence's statistics against whichever reference scores it highest."""
        characters = _characters(output.lines)
        totals = ngram_totals(characters.lengths, ORDERS)
        each = np.stack(
            [
                np.hstack([totals * (wanted > 0), wanted, ngrams.matches(characters)])
                for ngrams, wanted in index
            ]
        )
        if len(each) == 1:
            return each[0]
        return each[self.formula(each.astype(float)).argmax(axis=0), np.arange(len(totals))]

    def formula(self, sums: Floats) -> Floats:
        totals, wanted, matches = np.split(sums, 3, axis=-1)
        orders = ((totals > 0) & (wanted > 0)).sum(axis=-1)
        precision = ratio(ratio(matches, totals).sum(axis=-1), orders)
        recall = ratio(ratio(matches, wanted).sum(axis=-1), orders)
        weighted = RECALL_WEIGHT * precision + recall
        return 100 * ratio((1 + RECALL_WEIGHT) * precision * recall, weighted)


def _characters(lines: Sequence[str]) -> Corpus:
    unspaced = ["".join(line.split()) for line in lines]
    code_points = "".join(unspaced).encode("utf-32-le", "surrogatepass")
    return Corpus(np.frombuffer(code_points, "<i4"), lengths_of(unspaced))

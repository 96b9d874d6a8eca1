"""chrF2 (Popović 2015), equal to sacreBLEU's with its defaults.

A sentence's statistics are its n-gram totals, its reference's totals, and their matches.
"""

from collections.abc import Sequence

import numpy as np

from yakugo.metrics.arrays import Corpus, Floats, Integers, lengths_of, ratio
from yakugo.metrics.ngrams import NgramIndex, ngram_totals

ORDERS = 6
RECALL_WEIGHT = 2**2


class ChrfReferences:
    def __init__(self, references: Sequence[Sequence[str]]) -> None:
        self._references = [
            (NgramIndex([corpus], ORDERS), ngram_totals(corpus.lengths, ORDERS))
            for corpus in map(_characters, references)
        ]

    def statistics(self, lines: Sequence[str]) -> Integers:
        """Each sentence's statistics against whichever reference scores it highest."""
        output = _characters(lines)
        totals = ngram_totals(output.lengths, ORDERS)
        each = np.stack(
            [
                np.hstack([totals * (wanted > 0), wanted, index.matches(output)])
                for index, wanted in self._references
            ]
        )
        if len(each) == 1:
            return each[0]
        return each[chrf(each.astype(float)).argmax(axis=0), np.arange(len(lines))]


def chrf(sums: Floats) -> Floats:
    """The score of summed statistics, which lie along the last axis."""
    totals, wanted, matches = np.split(sums, 3, axis=-1)
    orders = ((totals > 0) & (wanted > 0)).sum(axis=-1)
    precision = ratio(ratio(matches, totals).sum(axis=-1), orders)
    recall = ratio(ratio(matches, wanted).sum(axis=-1), orders)
    return 100 * ratio((1 + RECALL_WEIGHT) * precision * recall, RECALL_WEIGHT * precision + recall)


def _characters(lines: Sequence[str]) -> Corpus:
    unspaced = ["".join(line.split()) for line in lines]
    code_points = "".join(unspaced).encode("utf-32-le", "surrogatepass")
    return Corpus(np.frombuffer(code_points, "<i4"), lengths_of(unspaced))

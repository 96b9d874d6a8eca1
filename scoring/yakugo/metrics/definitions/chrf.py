"""chrF2 (Popović 2015), equal to sacreBLEU's with its defaults.

A sentence's statistics are its n-gram totals, its reference's totals, and their matches.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Corpus, Floats, Integers, Rows, lengths_of, ratio
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.metric import Metric
from yakugo.metrics.ngrams import NgramIndex, ngram_totals

ORDERS = 6
RECALL_WEIGHT = 2**2
_CHARACTERS = "characters"


class Reference:
    """One reference's n-grams, of characters or of words."""

    def __init__(self, corpus: Corpus, orders: int) -> None:
        self._ngrams, self._orders = NgramIndex([corpus], orders), orders
        self._wanted = ngram_totals(corpus.lengths, orders)

    def counts(self, output: Corpus) -> Integers:
        """[sentence, (totals, wanted, matches), order]"""
        totals = ngram_totals(output.lengths, self._orders) * (self._wanted > 0)
        return np.stack([totals, self._wanted, self._ngrams.matches(output)], axis=1)


class Chrf(Metric):
    key = "chrf"
    title = "chrF"
    description = Message("The F-score of character n-grams, with more weight on recall.")

    def index(self, block: Block) -> Any:
        if _CHARACTERS not in block.indexes:
            corpora = map(_characters, block.references)
            block.indexes[_CHARACTERS] = [Reference(corpus, ORDERS) for corpus in corpora]

    def measure(self, output: Segments, index: Any) -> Rows:
        return self._best(self._by_character(output))

    def _by_character(self, output: Segments) -> Integers:
        """Each reference's counts, which chrF and chrF++ share."""
        if _CHARACTERS not in output.parts:
            characters, references = _characters(output.lines), output.block.indexes[_CHARACTERS]
            output.parts[_CHARACTERS] = np.stack([each.counts(characters) for each in references])
        return output.parts[_CHARACTERS]

    def _best(self, counts: Integers) -> Rows:
        """Each sentence's statistics against whichever reference scores it highest."""
        each = counts.reshape(*counts.shape[:2], -1)
        if len(each) == 1:
            return each[0]
        return each[self.formula(each.astype(float)).argmax(axis=0), np.arange(each.shape[1])]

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

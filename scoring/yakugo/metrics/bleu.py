"""BLEU (Papineni et al. 2002), equal to sacreBLEU's with its defaults.

A sentence's statistics are its length, its reference's length, then the matches and the totals
of each n-gram order.
"""

from collections.abc import Sequence

import numpy as np

from yakugo.metrics.arrays import Corpus, Floats, Integers, ratio
from yakugo.metrics.ngrams import NgramIndex, ngram_totals

ORDERS = 4


class BleuReferences:
    def __init__(self, references: Sequence[Corpus]) -> None:
        self._index = NgramIndex(references, ORDERS)
        self._lengths = np.sort([reference.lengths for reference in references], axis=0)

    @property
    def shortest(self) -> Integers:
        """The reference length that counts against an empty output."""
        return self._lengths[0]

    def statistics(self, output: Corpus) -> Integers:
        # Lengths are sorted, so the shorter of two equally close references is taken.
        closest = np.abs(self._lengths - output.lengths).argmin(axis=0)
        lengths = self._lengths[closest, np.arange(len(closest))]
        totals = ngram_totals(output.lengths, ORDERS)
        return np.column_stack([output.lengths, lengths, self._index.matches(output), totals])


def blanked(statistics: Integers, passed: np.ndarray, shortest: Integers) -> Integers:
    """The statistics once each sentence that did not pass is replaced by the empty string."""
    result = statistics * passed[:, None]
    result[:, 1] = np.where(passed, statistics[:, 1], shortest)
    return result


def brevity_penalty(sums: Floats) -> Floats:
    length, reference_length = sums[..., 0], sums[..., 1]
    penalty = np.exp(1 - ratio(reference_length, length, empty=np.inf))
    return np.where(length < reference_length, penalty, 1.0)


def bleu(sums: Floats) -> Floats:
    """The score of summed statistics, which lie along the last axis."""
    matches, totals = sums[..., 2 : 2 + ORDERS], sums[..., 2 + ORDERS :]
    unmatched = matches == 0
    smoothed = np.where(unmatched, 0.5 ** unmatched.cumsum(axis=-1), matches)
    mean_precision = ratio(smoothed, totals).prod(axis=-1) ** (1 / ORDERS)
    return np.where(unmatched[..., 0], 0.0, 100 * brevity_penalty(sums) * mean_precision)

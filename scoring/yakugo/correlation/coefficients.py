"""A score's agreement with people's, in many resamples of the systems at once.

A resample is a column of `counts`, which says how often it holds each system, so each figure is a
few matrix products. Sums of counts are whole numbers, for which single precision is enough.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yakugo.metrics.arrays import Floats

Figures = dict[str, Floats]
"""Each of `results.FIGURES` for each resample. It is NaN where either score is constant."""


class People:
    """The human scores, with what every metric needs of them. Rivals are in the same track."""

    def __init__(self, scores: Floats, tracks: NDArray[Any], counts: Floats) -> None:
        self._counts, self._exact_counts = counts, counts.astype(float, copy=False)
        self._order, self._centred = _order(scores, counts), _centred(scores)
        self._rivals = np.equal.outer(tracks, tracks) & ~np.eye(len(tracks), dtype=bool)
        self._rival_pairs = self._pairs(self._rivals)
        self._unlike_pairs = self._pairs(~np.eye(len(tracks), dtype=bool))
        self._untied = self._pairs(self._order != 0)
        # The systems below one, less those above it, is its rank, counted from the mean rank.
        ranks = self._order @ counts
        self._weighted_ranks = ranks * counts
        self._rank_squares = np.einsum("ij,ij->j", ranks, self._weighted_ranks)
        self._total, squares = np.array([self._centred, self._centred**2]) @ self._exact_counts
        self._spread = len(scores) * squares - self._total**2

    def against(self, scores: Floats) -> Figures:
        counts, order, centred = self._counts, _order(scores, self._counts), _centred(scores)
        has_ties = np.count_nonzero(order) < order.size - len(order)
        untied = (self._pairs(order != 0) if has_ties else self._unlike_pairs) * self._untied
        ranks = order @ counts
        rank_squares = np.einsum("ij,ij,ij->j", ranks, ranks, counts)
        moments = np.array([centred, centred**2, centred * self._centred])
        total, squares, products = moments @ self._exact_counts
        agreed = (order == self._order) & self._rivals
        parts = {
            "spearman": (
                np.einsum("ij,ij->j", ranks, self._weighted_ranks),
                rank_squares * self._rank_squares,
            ),
            "pearson": (
                len(scores) * products - total * self._total,
                (len(scores) * squares - total**2) * self._spread,
            ),
            "kendall": (self._pairs(order * self._order), untied),
            "pairwise_accuracy": (self._pairs(agreed), self._rival_pairs**2),
        }
        with np.errstate(all="ignore"):
            defined = untied / untied
            return {
                name: (together / np.sqrt(apart)).astype(counts.dtype).clip(-1, 1) * defined
                for name, (together, apart) in parts.items()
            }

    def _pairs(self, values: NDArray[Any]) -> Floats:
        """Each resample's sum, over its ordered pairs of systems, of [system, system] values."""
        return np.einsum("ij,ij->j", values.astype(self._counts.dtype) @ self._counts, self._counts)


def _order(scores: Floats, counts: Floats) -> Floats:
    return np.greater.outer(scores, scores).astype(counts.dtype) - np.less.outer(scores, scores)


def _centred(scores: Floats) -> Floats:
    """About the middle score, so that one far from the rest costs the others no precision."""
    scaled = scores / (np.abs(scores).max(initial=0) or 1)
    return scaled - np.sort(scaled)[len(scores) // 2 :][:1]

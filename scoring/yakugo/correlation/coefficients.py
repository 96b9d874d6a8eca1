"""Correlation coefficients of many resamples at once.

A resample is a row of `counts`, which says how often it holds each system, so each coefficient is
a few matrix products. A coefficient is NaN where either score is constant.
"""

import numpy as np
from numpy.typing import NDArray

from yakugo.correlation.results import COEFFICIENTS

Floats = NDArray[np.float64]


class Resampled:
    """One score of each system, with what every coefficient needs of it in each resample."""

    def __init__(self, scores: Floats, counts: Floats) -> None:
        self.counts = counts
        self.order = np.sign(np.subtract.outer(scores, scores))
        self.untied = _total(counts @ np.abs(self.order), counts)
        # The systems below one, less those above it, is its rank, counted from the mean rank.
        self.ranks = counts @ self.order.T
        with np.errstate(all="ignore"):
            scaled = scores / np.abs(scores).max(initial=0)
            self.centred = scaled - (counts @ scaled / len(scores))[:, None]
        self.rank_squares = _total(self.ranks, self.ranks, counts)
        self.squares = _total(self.centred, self.centred, counts)

    def against(self, other: "Resampled") -> dict[str, Floats]:
        """Spearman's rho, Pearson's r and Kendall's tau-b, for each resample."""
        counts, untied = self.counts, self.untied * other.untied
        parts = (
            (_total(self.ranks, other.ranks, counts), self.rank_squares * other.rank_squares),
            (_total(self.centred, other.centred, counts), self.squares * other.squares),
            (_total(counts @ (self.order * other.order), counts), untied),
        )
        with np.errstate(all="ignore"):
            return {
                name: np.where(untied > 0, (together / np.sqrt(apart)).clip(-1, 1), np.nan)
                for name, (together, apart) in zip(COEFFICIENTS, parts, strict=True)
            }


def coefficients(x: Floats, y: Floats, counts: Floats) -> dict[str, Floats]:
    return Resampled(x, counts).against(Resampled(y, counts))


def _total(*factors: Floats) -> Floats:
    """Each row's sum of products."""
    return np.einsum(",".join(["ij"] * len(factors)) + "->i", *factors)

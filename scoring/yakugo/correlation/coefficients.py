"""Correlation coefficients of many resamples at once.

A resample is a row of `counts`, which says how often it holds each system, so each coefficient is
a few matrix products. A coefficient is NaN where either score is constant.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
COEFFICIENTS = ("spearman", "pearson", "kendall")


def coefficients(x: Floats, y: Floats, counts: Floats) -> dict[str, Floats]:
    """Spearman's rho, Pearson's r and Kendall's tau-b, for each row of `counts`."""
    order_x, order_y = np.sign(np.subtract.outer(x, x)), np.sign(np.subtract.outer(y, y))

    def over_pairs(values: Floats) -> Floats:
        return ((counts @ values) * counts).sum(axis=1)

    untied = over_pairs(np.abs(order_x)) * over_pairs(np.abs(order_y))
    with np.errstate(all="ignore"):
        found = (
            # The systems below one, less those above it, is its rank on another scale.
            _pearson(counts @ order_x.T, counts @ order_y.T, counts),
            _pearson(x / np.abs(x).max(initial=0), y / np.abs(y).max(initial=0), counts),
            over_pairs(order_x * order_y) / np.sqrt(untied),
        )
    return {
        name: np.where(untied > 0, values.clip(-1, 1), np.nan)
        for name, values in zip(COEFFICIENTS, found, strict=True)
    }


def _pearson(x: Floats, y: Floats, counts: Floats) -> Floats:
    def total(values: Floats) -> Floats:
        return (counts * values).sum(axis=1)

    size = counts.sum(axis=1)
    x, y = x - (total(x) / size)[:, None], y - (total(y) / size)[:, None]
    return total(x * y) / np.sqrt(total(x * x) * total(y * y))

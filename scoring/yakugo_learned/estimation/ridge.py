"""Linear predictors, and ridge regression that pulls towards the predictor that it starts from."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_ROWS_AT_ONCE = 4096


class Linear(NamedTuple):
    weights: Floats
    bias: Floats
    freedom: Floats
    """How far each weight may stray in training: its prior deviation, over that of the noise."""

    def __call__(self, features: Floats) -> Floats:
        """Without BLAS, so that a row's sum is the same whichever rows come with it."""
        return np.einsum("...f,f->...", features, self.weights, dtype=np.float64) + self.bias


class Moments(NamedTuple):
    """All that a fit needs of some rows. The last feature is a constant 1."""

    squares: Floats
    """[feature, feature]"""
    errors: Floats
    """[feature]: each one's product with what the starting predictor misses."""

    @classmethod
    def of(cls, start: Linear, features: Floats, targets: Floats, weights: Floats) -> Self:
        size = len(start.weights) + 1
        squares, errors = np.zeros((size, size)), np.zeros(size)
        for at in range(0, len(features), _ROWS_AT_ONCE):
            rows = slice(at, at + _ROWS_AT_ONCE)
            roots = np.sqrt(weights[rows])
            scaled = np.c_[features[rows] * start.freedom, np.ones(len(roots))] * roots[:, None]
            squares += scaled.T @ scaled
            errors += scaled.T @ ((targets[rows] - start(features[rows])) * roots)
        return cls(squares, errors)


def refit(start: Linear, parts: Sequence[Moments]) -> Linear:
    """The fewer the rows, the less it moves. Only the bias is free."""
    squares, errors = (np.sum(each, axis=0) for each in zip(*parts, strict=True))
    penalty = np.diag(np.r_[np.ones(len(start.weights)), 1e-6])
    change = np.linalg.solve(squares + penalty, errors)
    weights, bias = start.weights + change[:-1] * start.freedom, start.bias + change[-1]
    return Linear(weights.astype(np.float32), np.asarray(bias, np.float32), start.freedom)

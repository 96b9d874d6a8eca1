"""Bootstrap resamples of the systems, enough of them that another seed would change little."""

import math
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from yakugo.correlation.coefficients import Floats
from yakugo.tables import Interval

MOST_ENUMERATED = 9
SYSTEMS_DRAWN = 800_000
"""In all resamples together: the fewer the systems, the wider the tails, and the more they need."""
FEWEST_RESAMPLES = 1000


@dataclass(frozen=True)
class Resamples:
    counts: Floats
    """How often each resample holds each system. Row 0 is the sample itself."""
    weights: Floats
    """How many draws each row stands for."""

    def interval(self, values: Floats) -> Interval:
        """The 95% percentiles of a value of each resample, without those that have none."""
        defined = np.flatnonzero(~np.isnan(values))
        order = defined[values[defined].argsort()]
        below = self.weights[order].cumsum()
        low, high = values[order[below.searchsorted(np.array([0.025, 0.975]) * below[-1])]].tolist()
        return low, high

    def p(self, differences: Floats) -> float:
        """Twice the share of resamples on the rarer side of zero. A tie counts for both sides."""
        rarer = min(self.weights @ (differences <= 0), self.weights @ (differences >= 0))
        return min(float(2 * (rarer + 1) / (self.weights @ ~np.isnan(differences) + 1)), 1.0)


def sample_alone(size: int) -> Resamples:
    return Resamples(np.ones((1, size)), np.zeros(1))


def resample(size: int, seed: int) -> Resamples:
    """For a few systems, every possible resample, weighted by its chance."""
    if size <= MOST_ENUMERATED:
        counts = _counted(np.array(list(combinations_with_replacement(range(size), size))))
        factorials = np.array([math.factorial(n) for n in range(size + 1)], float)
        weights = factorials[size] / factorials[counts].prod(axis=1)
    else:
        shape = max(SYSTEMS_DRAWN // size, FEWEST_RESAMPLES), size
        counts = _counted(np.random.default_rng(seed).integers(size, size=shape))
        weights = np.ones(len(counts))
    return Resamples(np.vstack([np.ones(size), counts]), np.append(0, weights))


def _counted(draws: np.ndarray) -> np.ndarray:
    rows = np.arange(len(draws))[:, None] * draws.shape[1]
    return np.bincount((draws + rows).ravel(), minlength=draws.size).reshape(draws.shape)

"""Bootstrap resamples of the systems, enough of them that another seed would change little."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations_with_replacement

import numpy as np

from yakugo.metrics.arrays import Floats
from yakugo.tables import Interval

MOST_ENUMERATED = 9
SYSTEMS_DRAWN = 800_000
"""In all resamples together: the fewer the systems, the wider the tails, and the more they need."""
FEWEST_RESAMPLES = 1000
TIE = 1e-6
"""Two figures this near are equal, but for rounding."""
_TAILS = np.array([0.025, 0.975])


@dataclass(frozen=True)
class Resamples:
    counts: Floats
    """[thing, resample]: how often it is drawn."""
    weights: Floats | None = None
    """How many draws each resample stands for, if not one."""

    def interval(self, values: Floats) -> Interval | None:
        """The 95% percentiles of a value of each resample, without those that have none."""
        if not (defined := np.count_nonzero(~np.isnan(values))):
            return None
        if self.weights is None:
            ends = np.sort(values)[np.ceil(_TAILS * defined).astype(int) - 1]
        else:
            order = np.nan_to_num(values, nan=np.inf).argsort()[:defined]
            below = self.weights[order].cumsum()
            ends = values[order[below.searchsorted(_TAILS * below[-1])]]
        low, high = ends.astype(float).round(6).tolist()
        return low + 0, high + 0

    def p(self, differences: Floats) -> float:
        """Twice the share of resamples on the rarer side of zero. A tie counts for both sides."""
        below, above = differences <= TIE, differences >= -TIE
        rarer = min(self._draws(below), self._draws(above))
        return min(2 * (rarer + 1) / (self._draws(below | above) + 1), 1.0)

    def _draws(self, chosen: np.ndarray) -> float:
        return float(np.count_nonzero(chosen) if self.weights is None else self.weights @ chosen)


@lru_cache(maxsize=4)
def resample(size: int, seed: int) -> Resamples:
    """For a few systems, every possible resample, weighted by its chance."""
    if size > MOST_ENUMERATED:
        return drawn(size, max(SYSTEMS_DRAWN // size, FEWEST_RESAMPLES), seed)
    every = chain.from_iterable(combinations_with_replacement(range(size), size))
    counts = _counted(np.fromiter(every, np.intp).reshape(-1, size))
    factorials = np.array([math.factorial(n) for n in range(size + 1)], float)
    return Resamples(counts.astype(np.float32), factorials[size] / factorials[counts].prod(axis=0))


def drawn(size: int, resamples: int, seed: int) -> Resamples:
    draws = np.random.default_rng(seed).integers(size, size=(resamples, size))
    return Resamples(_counted(draws).astype(np.float32))


def _counted(draws: np.ndarray) -> np.ndarray:
    resamples, size = draws.shape
    draws *= resamples
    draws += np.arange(resamples)[:, None]
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(size, resamples)

"""The one-sided Mann-Whitney test, as SciPy gives it.

A hundred systems need 4,950 tests. Ranking all scores once leaves each test one sort of small
integers, and spares the commands the second that importing `scipy.stats` takes.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yakugo.ratings.labels import Floats

Places = NDArray[np.int32]
_LARGEST_EXACT = 8


def places(scores: Floats) -> Places:
    """Integers in the order of the scores. Rounding keeps the order of a sum from breaking ties."""
    return np.unique(scores.round(12), return_inverse=True)[1].astype(np.int32)


def p_greater(first: Places, second: Places) -> float:
    """The p-value for `first` tending to be greater than `second`."""
    m, n = len(first), len(second)
    if not m or not n:
        return 1.0
    # The lowest bit remembers the sample through the sort.
    merged = np.concatenate((first * 2 + 1, second * 2))
    merged.sort()
    starts_run = np.ones(m + n + 1, bool)
    np.greater(merged[1:] ^ merged[:-1], 1, out=starts_run[1:-1])
    bounds = starts_run.nonzero()[0]
    firsts_so_far = np.zeros(m + n + 1, np.int32)
    np.cumsum(merged & 1, out=firsts_so_far[1:])
    firsts = firsts_so_far.take(bounds)
    doubled_ranks = bounds[1:] + bounds[:-1] + 1
    u = (int((firsts[1:] - firsts[:-1]) @ doubled_ranks) - m * (m + 1)) / 2

    runs = (bounds[1:] - bounds[:-1]).astype(np.float64)
    if len(runs) == 1:
        return 1.0
    if len(runs) == m + n and min(m, n) <= _LARGEST_EXACT:
        return float(_exact_tail(min(m, n), max(m, n))[int(u)])
    ties = (float((runs * runs) @ runs) - m - n) / ((m + n) * (m + n - 1))
    deviation = math.sqrt(m * n / 12 * (m + n + 1 - ties))
    return math.erfc((u - m * n / 2 - 0.5) / deviation / math.sqrt(2)) / 2


@cache
def _exact_tail(m: int, n: int) -> Floats:
    """P(U ≥ u) for each u. The counts of U are the coefficients of a Gaussian binomial."""
    counts = np.zeros(m * n + 1, object)
    counts[0] = 1
    for i in range(1, m + 1):
        counts[n + i :] -= counts[: -n - i].copy()
        for start in range(i):
            counts[start::i] = counts[start::i].cumsum()
    return (counts[::-1].cumsum()[::-1] / math.comb(m + n, m)).astype(np.float64)

"""The two-sided Wilcoxon signed-rank test, as SciPy gives it, without its slow import."""

import math

import numpy as np

from yakugo.ratings.labels import Codes, Floats

_LARGEST_EXACT = 50
_LARGEST_EXACT_WITH_TIES = 13


def p_different(differences: Floats, only_above: bool = False) -> float:
    """The p-value for the differences not being centred on zero. Zeros take no part.

    With `only_above`, it is 1 if their ranks lean below zero.
    """
    # Rounding keeps the order of a sum from breaking ties.
    rounded = differences.round(9)
    signed = rounded[rounded != 0]
    if not (n := len(signed)):
        return 1.0
    _, places, runs = np.unique(np.abs(signed), return_inverse=True, return_counts=True)
    doubled_ranks = (2 * runs.cumsum() - runs + 1)[places]
    above = int(doubled_ranks[signed > 0].sum())
    smaller = min(above, n * (n + 1) - above)
    if only_above and smaller == above:
        return 1.0
    is_plain = len(runs) == len(differences)
    if len(differences) <= (_LARGEST_EXACT if is_plain else _LARGEST_EXACT_WITH_TIES):
        return min(2 * _exact_tail(doubled_ranks, smaller), 1.0)
    ties = float((runs.astype(np.float64) ** 3 - runs).sum())
    deviation = math.sqrt((n * (n + 1) * (2 * n + 1) - ties / 2) / 24)
    return math.erfc((n * (n + 1) / 4 - smaller / 2) / deviation / math.sqrt(2))


def _exact_tail(ranks: Codes, most: int) -> float:
    """The chance that a random half of the ranks sums to no more than `most`."""
    ways = np.zeros(most + 1)
    ways[0] = 1
    for rank in ranks.tolist():
        ways[rank:] += ways[:-rank].copy()
    return float(ways.sum()) / 2 ** len(ranks)

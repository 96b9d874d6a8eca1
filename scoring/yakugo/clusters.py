"""Rank ranges and clusters, from which system significantly beats which."""

import numpy as np
from numpy.typing import NDArray


def rank_ranges(wins: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Each system's best and worst rank. `wins[a, b]` says that a beats b."""
    best, worst = wins.sum(axis=0) + 1, len(wins) - wins.sum(axis=1)
    return list(zip(best.tolist(), worst.tolist(), strict=True))


def clusters(wins: NDArray[np.bool_]) -> list[int]:
    """Cluster numbers from 1, for systems listed best first.

    A cluster ends where every system above beats every system below.
    """
    starts = [wins[:place, place:].all() for place in range(len(wins))]
    return np.cumsum(starts, dtype=int).tolist()

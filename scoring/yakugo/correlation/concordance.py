"""Kendall's counts of pairs, for each translation apart, in O(n log n).

Kendall's tau-b is `together.sum() / sqrt(x_untied.sum() * y_untied.sum())`.
"""

from typing import NamedTuple

import numpy as np

from yakugo.metrics.arrays import Floats, Integers


class Concordance(NamedTuple):
    together: Integers
    """The others that both scores order the same way against it, less those that they do not."""
    x_untied: Integers
    y_untied: Integers


def concordance(x: Floats, y: Floats) -> Concordance:
    """Two ranks differ first at one bit, so each pair is counted at exactly one split of them."""
    (x_ranks, x_ties), (y_ranks, y_ties) = (
        np.unique(scores, return_inverse=True, return_counts=True)[1:] for scores in (x, y)
    )
    coarse, fine = (x_ranks, y_ranks) if len(x_ties) < len(y_ties) else (y_ranks, x_ranks)
    first = fine.argsort()
    coarse, fine = coarse[first], fine[first]
    together, order = np.zeros(len(x), np.int64), np.arange(len(x))
    whole = _balance(np.zeros_like(coarse), fine)
    for bit in reversed(range(int(coarse.max()).bit_length())):
        # A stable sort of single bytes takes linear time, and keeps each group in order.
        is_high = (coarse >> bit & 1).astype(bool)
        moved = is_high.argsort(kind="stable")
        order, coarse, fine = order[moved], coarse[moved], fine[moved]
        half = _balance(coarse >> bit, fine)
        across = whole[moved] - half
        together, whole = together[moved] + np.where(is_high[moved], across, -across), half
    together[first[order]] = together.copy()
    return Concordance(together, len(x) - x_ties[x_ranks], len(y) - y_ties[y_ranks])


def _balance(groups: Integers, values: Integers) -> Integers:
    """Those below each in its group, less those above. A group is one run, in order of value."""
    new_group = np.diff(groups, prepend=-1) != 0
    return _middles(new_group | (np.diff(values, prepend=-1) != 0)) - _middles(new_group)


def _middles(is_start: np.ndarray) -> Integers:
    """The start plus the end of each item's run."""
    edges = np.append(np.flatnonzero(is_start), len(is_start))
    return np.repeat(edges[:-1] + edges[1:], np.diff(edges))

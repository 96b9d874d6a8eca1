"""The measures of agreement that need scores by segment.

Each is a formula over sums, so resampling is a matrix product: `units` has the unit that each
translation is drawn with, and `counts` how often each resample holds each unit. Resample 0 is the
sample itself. NaN stands for no figure.
"""

from itertools import product

import numpy as np
from scipy.special import ndtr

from yakugo.correlation.concordance import concordance
from yakugo.correlation.segments import Measured, RatedSegments, totals
from yakugo.metrics.arrays import Floats, Integers

_ENUMERATED = 10
_SIGNS = np.array(list(product((-1.0, 1.0), repeat=_ENUMERATED))).T


def kendall(x: Floats, y: Floats, units: Integers, counts: Floats) -> Floats:
    """Tau-b. A resample's is to first order, which spares counting its pairs anew."""
    sums = totals(units, np.column_stack(concordance(x, y)), len(counts))
    together, x_untied, y_untied = sums.T @ counts
    # Here one member of each pair is resampled. The other would move the figure as far again.
    halfway = together / np.sqrt(x_untied * y_untied)
    return (2 * halfway - halfway[0]).clip(-1, 1)


def pearson(x: Floats, y: Floats, units: Integers, counts: Floats) -> Floats:
    x, y = _scaled(x), _scaled(y)
    moments = np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y])
    n, sum_x, sum_y, xx, yy, xy = totals(units, moments, len(counts)).T @ counts
    spreads = (n * xx - sum_x**2) * (n * yy - sum_y**2)
    return np.where(spreads > 0, (n * xy - sum_x * sum_y) / np.sqrt(spreads), np.nan).clip(-1, 1)


def pairwise_accuracies(rated: RatedSegments, units: Integers, counts: Floats) -> Floats:
    """[metric, resample]: the share of pairs of systems that it orders, or ties, as people do."""
    size = len(rated.systems)
    cells = rated.system * len(counts) + units

    def summed(rows: Floats) -> Floats:
        """[system, resample, statistic]"""
        return counts.T @ totals(cells, rows, size * len(counts)).reshape(size, len(counts), -1)

    def scores(measured: Measured) -> Floats:
        found = measured.formula(summed(measured.rows))
        return (found / (np.abs(found).max() or 1)).round(10)  # So that equal scores tie.

    is_drawn = summed(np.ones((len(cells), 1)))[..., 0] > 0
    human = np.where(is_drawn, scores(rated.human), np.nan)
    metrics = np.array(list(map(scores, rated.metrics.values())))
    agreed = sum(
        (np.sign(metrics[:, [a]] - metrics[:, :a]) == np.sign(human[a] - human[:a])).sum(axis=1)
        for a in range(size)
    )
    drawn = is_drawn.sum(axis=0)
    return agreed / (drawn * (drawn - 1) / 2)


def soft_pairwise_accuracies(rated: RatedSegments, units: Integers, counts: Floats) -> Floats:
    """[metric, resample] (Thompson et al. 2024), over the pairs of systems that share a segment."""
    scores = [rated.human, *rated.metrics.values()]
    unit_of = np.zeros(len(rated.segments), int)
    unit_of[rated.segment] = units
    table = np.zeros((len(scores), len(rated.systems), len(rated.segments)))
    table[:, rated.system, rated.segment] = [_scaled(each.scores) for each in scores]
    is_rated = np.zeros(table.shape[1:], bool)
    is_rated[rated.system, rated.segment] = True
    gaps, pairs = np.zeros((len(rated.metrics), counts.shape[1])), 0
    for a in range(len(rated.systems)):
        own = np.flatnonzero(is_rated[a])
        own = own[unit_of[own].argsort(kind="stable")]
        if not len(others := np.flatnonzero(is_rated[:a, own].any(axis=1))):
            continue
        cells = np.ix_(others, own)
        starts = np.flatnonzero(np.diff(unit_of[own], prepend=-1))
        weights, shared = counts[unit_of[own[starts]]].astype(np.float32), is_rated[cells]
        human, *metrics = (
            _p_values((each[a, own] - each[cells]) * shared, starts, weights) for each in table
        )
        gaps += [np.abs(metric - human).sum(axis=0, dtype=float) for metric in metrics]
        pairs += len(others)
    return 1 - gaps / pairs if pairs else gaps * np.nan


def _p_values(differences: Floats, starts: Integers, counts: Floats) -> Floats:
    """[pair, resample]. For a resample, the permutations' normal limit is near enough."""
    sums, squares = (
        np.add.reduceat(values, starts, axis=1).astype(np.float32) @ counts
        for values in (differences, differences**2)
    )
    p = ndtr(-sums / np.sqrt(squares).clip(min=1e-30)).astype(float)
    p[:, 0] = permutation_p(differences)
    return p


def permutation_p(differences: Floats) -> Floats:
    """For each row, the chance that its sum is greater once signs are flipped. Ties count half.

    Nothing is drawn: the largest differences get every choice of signs, and the many small ones
    that are left sum to a normal variable.
    """
    sizes = np.abs(np.pad(differences, ((0, 0), (0, _ENUMERATED))))
    sizes.partition(-_ENUMERATED)
    small, large = sizes[:, :-_ENUMERATED], sizes[:, -_ENUMERATED:]
    deviation = np.sqrt(np.einsum("ij,ij->i", small, small)).clip(min=1e-10)
    return ndtr((large @ _SIGNS - differences.sum(axis=1)[:, None]) / deviation[:, None]).mean(1)


def _scaled(scores: Floats) -> Floats:
    """From -1 to 1 about the median, which changes no figure and keeps sums precise."""
    centred = scores - np.median(scores)
    return centred / (np.abs(centred).max() or 1)

"""How well annotators agree on the translations that several of them rated."""

from dataclasses import dataclass

import numpy as np

from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.model import Ratings


@dataclass(frozen=True)
class Agreement:
    items: int
    """Translations rated by two or more annotators, not counting those who never vary."""
    alpha: float | None
    """Krippendorff's interval alpha of the raw scores: 1 is perfect, 0 is chance."""
    alpha_z: float | None
    """The same of the standardised scores, which forgives being strict or lenient."""


def agreement(ratings: Ratings, z: Floats) -> Agreement:
    """`z` holds each row's standardised score. An annotator's repeats are averaged first."""
    rows = np.flatnonzero(ratings.counted & ratings.once & ~np.isnan(z))
    items = group(ratings.system.codes[rows], ratings.segment.codes[rows])[0]
    again = np.bincount(items)[items] > 1
    rows, items = rows[again], items[again]
    views, members = group(items, ratings.annotator.codes[rows])
    items = items[members]
    compared = np.bincount(items)[items] > 1
    distinct, items = np.unique(items[compared], return_inverse=True)
    alphas = (_alpha(items, means(views, scores[rows])[compared]) for scores in (ratings.score, z))
    return Agreement(len(distinct), *alphas)


def _alpha(items: Codes, scores: Floats) -> float | None:
    if not items.any() or not np.ptp(scores):
        return None
    sizes = np.bincount(items)
    within = np.average(deviations(items, scores, len(sizes)) ** 2, weights=sizes)
    return float(1 - within / scores.var(ddof=1))

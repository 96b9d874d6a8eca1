"""Human ratings, set beside the statistics of the translations that were rated."""

from collections.abc import Mapping, Sequence

import numpy as np

from yakugo.correlation.directions import turned_name
from yakugo.correlation.segments import Measured, RatedSegments
from yakugo.metrics.catalog import METRICS, in_order
from yakugo.metrics.domains import Documents
from yakugo.metrics.statistics import Statistics
from yakugo.ratings.labels import group, means
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Ratings
from yakugo.ratings.placing import Lines
from yakugo.ratings.ranking import standardise


def rated_segments(
    ratings: Ratings,
    lines: Lines,
    statistics: Mapping[str, Statistics],
    documents: Documents,
    *,
    z_by: Method | None = None,
    scored: Sequence[int] | None = None,
    track: str = "",
) -> RatedSegments:
    """For the systems in `statistics`, and the metrics that all of them have.

    A translation's human score is the mean of its ratings, or of their z-scores by a method.
    `scored` lists in order the lines, from 1, that the statistics hold, if they do not hold all.
    """
    names = list(statistics)
    number_of = {name: number for number, name in enumerate(names)}
    system = np.array([number_of.get(name, -1) for name in ratings.system.names])
    line = np.array([lines.get(name, 0) for name in ratings.segment.names])
    system, line = system[ratings.system.codes], line[ratings.segment.codes]
    score = ratings.scale.sign * (standardise(ratings, z_by) if z_by else ratings.score)
    usable = ratings.counted & (system >= 0) & (line > 0) & ~np.isnan(score)
    cells, members = group(system[usable], line[usable])
    system, line = system[usable][members], line[usable][members]
    places = line - 1 if scored is None else np.searchsorted(scored, line)
    parts = [
        statistics[name].subset(places[system == number]) for name, number in number_of.items()
    ]
    keys = in_order(key for part in parts for key in part.metrics)
    rated_lines, segment = np.unique(line, return_inverse=True)
    return RatedSegments(
        track,
        names,
        list(map(str, rated_lines)),
        [documents[line - 1] if documents else ("", "") for line in rated_lines],
        system,
        segment,
        Measured.plain(means(cells, score[usable])),
        {
            turned_name(key): _measured(key, parts)
            for key in keys
            if all(key in part.metrics for part in parts)
        },
    )


def _measured(key: str, parts: Sequence[Statistics]) -> Measured:
    metric = METRICS[key]
    return Measured(
        metric.merit(np.concatenate([part.sentence_scores(key) for part in parts])),
        np.vstack([part.rows(key) for part in parts]),
        lambda sums: metric.merit(metric.formula(sums)),
    )

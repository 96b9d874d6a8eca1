"""A table with a row for each system's translation of each segment."""

from collections.abc import Mapping

import numpy as np

from yakugo.correlation.results import ScoredSystem
from yakugo.correlation.segments import Measured, RatedSegments, Systems
from yakugo.messages import InputError, Message
from yakugo.ratings.labels import Floats, Labels, group, means

MOST_SYSTEMS = 200
"""In a track. Each pair of them is tested in each resample."""


def systems_of(
    labels: Mapping[str, Labels], human: Floats, metrics: Mapping[str, Floats]
) -> Systems:
    """`labels` has each of `segments.LABELS`. Rows of the same translation are averaged."""
    found = Systems([], [], [])
    dropped = 0
    for code, track in enumerate(labels["track"].names):
        rated = (labels["track"].codes == code) & ~np.isnan(human)
        own = {name: each for name, each in metrics.items() if not np.isnan(each[rated]).all()}
        whole = rated & ~np.isnan(sum(own.values(), human))
        dropped += int((rated & ~whole).sum())
        if whole.any():
            columns = {name: column.take(whole) for name, column in labels.items()}
            scores = {name: each[whole] for name, each in own.items()}
            found.tracks.append(segments := _track(track, columns, human[whole], scores))
            found += _means(segments)
    if dropped:
        found.warnings.append(
            Message("Rated rows left out for lacking a metric's score: {count}.", count=dropped)
        )
    return found


def _track(
    track: str, labels: Mapping[str, Labels], human: Floats, metrics: Mapping[str, Floats]
) -> RatedSegments:
    systems, documents = _sorted(labels["system"]), _sorted(labels["document"])
    if len(systems.names) > MOST_SYSTEMS:
        raise InputError(
            "A track has {count} systems. Scores by segment can be compared for up to {most}.",
            count=len(systems.names),
            most=MOST_SYSTEMS,
        )
    # Some tools number segments anew in each document.
    segment, firsts = group(_sorted(labels["segment"]).codes, documents.codes)
    cells, members = group(systems.codes, segment)
    names, *places = (labels[n].take(firsts).tolist() for n in ("segment", "domain", "document"))
    return RatedSegments(
        track,
        systems.names,
        names,
        list(zip(*places, strict=True)),
        systems.codes[members],
        segment[members],
        Measured.plain(means(cells, human)),
        {name: Measured.plain(means(cells, scores)) for name, scores in metrics.items()},
    )


def _sorted(labels: Labels) -> Labels:
    """Numbers in their order, so that the order of rows changes no draw."""
    names = sorted(labels.present(), key=lambda name: (len(name), name))
    place = {name: number for number, name in enumerate(names)}
    return Labels(names, np.array([place.get(name, 0) for name in labels.names])[labels.codes])


def _means(rated: RatedSegments) -> list[ScoredSystem]:
    human, *metrics = (
        means(rated.system, np.asarray(each.scores, float)).tolist()
        for each in (rated.human, *rated.metrics.values())
    )
    return [
        ScoredSystem(name, score, dict(zip(rated.metrics, scores, strict=True)), rated.track)
        for name, score, *scores in zip(rated.systems, human, *metrics, strict=True)
    ]

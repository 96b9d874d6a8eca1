"""A track's rated translations, each with its human score and every metric's."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yakugo.correlation.results import ScoredSystem
from yakugo.messages import Message
from yakugo.metrics.arrays import Floats, Integers, Rows, ratio

LABELS = ("track", "system", "segment", "domain", "document")


def mean(sums: Floats) -> Floats:
    return ratio(sums[..., 0], sums[..., 1])


class Measured(NamedTuple):
    """One score of each translation. Higher is better."""

    scores: Floats
    rows: Rows
    formula: Callable[[Floats], Floats] = mean
    """A system's score, from the sum of its `rows`."""

    @classmethod
    def plain(cls, scores: Floats) -> Self:
        return cls(scores, np.column_stack([scores, np.ones(len(scores))]))

    def take(self, chosen: NDArray[Any]) -> Self:
        return self._replace(scores=self.scores[chosen], rows=self.rows[chosen])


@dataclass(frozen=True)
class RatedSegments:
    """Translation `i` is that of `segments[segment[i]]` by `systems[system[i]]`."""

    track: str
    systems: Sequence[str]
    segments: Sequence[str]
    documents: Sequence[Sequence[str]]
    """Each segment's domain and document. Either may be empty."""
    system: Integers
    segment: Integers
    human: Measured
    metrics: Mapping[str, Measured]

    def take(self, chosen: NDArray[Any]) -> Self:
        return replace(
            self,
            system=self.system[chosen],
            segment=self.segment[chosen],
            human=self.human.take(chosen),
            metrics={name: metric.take(chosen) for name, metric in self.metrics.items()},
        )

    def of_systems(self, names: Container[str]) -> Self:
        return self.take(np.array([name in names for name in self.systems], bool)[self.system])

    def rows(self) -> Iterator[dict[str, Any]]:
        """The table that `read_systems` reads back."""
        scores = {"human": self.human} | dict(self.metrics)
        columns = (each.scores.tolist() for each in scores.values())
        for system, segment, *values in zip(self.system, self.segment, *columns, strict=True):
            domain, document = self.documents[segment]
            names = (self.track, self.systems[system], self.segments[segment], domain, document)
            yield dict(zip((*LABELS, *scores), (*names, *values), strict=True))


class Systems(list[ScoredSystem]):
    """Systems that come with their scores by segment."""

    def __init__(
        self,
        systems: Iterable[ScoredSystem],
        tracks: Iterable[RatedSegments],
        warnings: list[Message],
    ) -> None:
        super().__init__(systems)
        self.tracks, self.warnings = list(tracks), warnings


def totals(groups: Integers, rows: Rows, size: int) -> Floats:
    """[group, column]"""
    return np.column_stack([np.bincount(groups, column, size) for column in rows.T])

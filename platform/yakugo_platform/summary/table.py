"""A phase's teams by its tracks, from no more than the viewer sees on its leaderboards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum
from statistics import fmean

from django.utils.translation import gettext

from yakugo.metrics.catalog import METRICS
from yakugo_platform.access import Viewer, round_off
from yakugo_platform.leaderboard.board import Board, Row
from yakugo_platform.lookups import named_or_current
from yakugo_platform.summary.defaults import completed
from yakugo_platform.summary.layout import Group, stored_layout
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.metrics import metric_digits


@dataclass
class Entrant:
    """A team, or a baseline."""

    name: str
    is_baseline: bool
    is_own: bool
    entries: dict[str, Row] = field(default_factory=dict)
    """Its row of each track's leaderboard, by the track's slug."""
    score: float | None = None
    rank: int | None = None

    @property
    def title(self) -> str:
        return (
            gettext("{name} (baseline)").format(name=self.name) if self.is_baseline else self.name
        )

    def figure(self, track: str, metric: str) -> float | None:
        return self.entries.get(track, {}).get(metric)

    def mean(self, tracks: Sequence[str], metric: str) -> float | None:
        """None unless it has them all: a mean of the easier tracks would flatter it."""
        known = [each for track in tracks if (each := self.figure(track, metric)) is not None]
        return fmean(known) if len(known) == len(tracks) else None


def entrants_of(viewer: Viewer, test_sets: Sequence[TestSet]) -> list[Entrant]:
    found: dict[tuple[str, bool], Entrant] = {}
    for test_set, rows in zip(test_sets, Board.named_rows(viewer, test_sets), strict=True):
        for row in rows:
            key = row["name" if row["baseline"] else "team"], row["baseline"]
            found.setdefault(key, Entrant(*key, row["own"])).entries[test_set.track.slug] = row
    return list(found.values())


class Summary:
    def __init__(self, viewer: Viewer, test_sets: Sequence[TestSet]) -> None:
        """The test sets are those of one phase."""
        self.viewer, self.test_sets, self.phase = viewer, test_sets, test_sets[0].phase
        self.tracks = {each.track.slug: each.track for each in test_sets}
        self._entrants = entrants_of(viewer, test_sets)
        self.layout = completed(stored_layout(viewer.task), list(self.tracks.values()))

    @property
    def is_whole(self) -> bool:
        """An anonymous phase shows only the viewer's team and the baselines, so it has no ranks."""
        return self.viewer.may_see_names(self.phase)

    @cached_property
    def ordering(self) -> Group:
        return next(group for group in self.layout.groups if group.name == self.layout.order_by)

    @cached_property
    def higher_is_better(self) -> bool:
        return any(METRICS[key].higher_is_better for key in self.layout.weights)

    @cached_property
    def weights(self) -> dict[str, float]:
        """An error rate is subtracted, unless the order is by error rates alone."""
        return {
            key: weight if METRICS[key].higher_is_better == self.higher_is_better else -weight
            for key, weight in self.layout.weights.items()
        }

    @cached_property
    def digits(self) -> int:
        """Of the score. A learned metric's may all lie between 0 and 1."""
        return max(map(self.digits_of, self.weights), default=2)

    def digits_of(self, metric: str) -> int:
        # A track without scores does not know the metric's range.
        measured = [each for each in self.test_sets if metric in each.digits] or self.test_sets
        return max(metric_digits(self.viewer, each, metric) for each in measured)

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The best first, and last those that lack a track of the ordering."""
        for each in self._entrants:
            each.score = self._score(each)
        entrants = sorted(self._entrants, key=self._place)
        firsts: dict[float, int] = {}
        for place, each in enumerate(entrants, 1):
            if each.score is not None and self.is_whole:
                each.rank = firsts.setdefault(each.score, place)
        return entrants

    def mean(self, entrant: Entrant, tracks: Sequence[str], metric: str) -> float | None:
        mean = entrant.mean(tracks, metric)
        return mean and self.rounded(mean, self.digits_of(metric))

    def rounded(self, figure: float, digits: int) -> float:
        """What is made of rounded scores has no more decimals than they."""
        return figure if self.viewer.may_read_references(self.phase) else round_off(figure, digits)

    def _score(self, entrant: Entrant) -> float | None:
        parts = [
            weight * mean
            for key, weight in self.weights.items()
            if (mean := entrant.mean(self.ordering.tracks, key)) is not None
        ]
        is_complete = parts and len(parts) == len(self.weights)
        return self.rounded(fsum(parts), self.digits) if is_complete else None

    def _place(self, entrant: Entrant) -> tuple[bool, float, str]:
        if entrant.score is None:
            return True, -len(entrant.entries), entrant.name.casefold()
        return False, entrant.score * (-1 if self.higher_is_better else 1), entrant.name.casefold()


def of_phase(test_sets: list[TestSet], phase: str | None) -> list[TestSet]:
    """Those of the named phase, or else of the current one."""
    chosen = named_or_current(test_sets, phase).phase
    return [each for each in test_sets if each.phase == chosen]

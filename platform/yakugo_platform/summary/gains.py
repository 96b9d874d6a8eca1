"""What the terms gained each team: the proper ones against none, and against random ones."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from yakugo.formats.contents import CONDITIONS, NO_TERMS, PROPER, RANDOM
from yakugo.metrics.catalog import METRICS
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.participating.track_names import words_of
from yakugo_platform.summary.table import Entrant, Summary, entrants_of
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.texts import texts_of

CONTROLS = (NO_TERMS, RANDOM)


class Gain(NamedTuple):
    entrant: Entrant
    figures: dict[str, float]
    """By condition."""
    over: dict[str, float]
    """How much better it is with the proper terms than in each other condition."""


class Panel(NamedTuple):
    title: str
    controls: list[str]
    gains: list[Gain]
    digits: int


@dataclass
class Gains:
    summary: Summary

    @cached_property
    def metrics(self) -> list[str]:
        """Those that can be plotted: the table's first, and of those a metric of terms."""
        keys = (
            key
            for tracks in self._experiments
            for key in tracks[PROPER].metric_keys
            if METRICS[key].can_rank and sum(key in t.metric_keys for t in tracks.values()) > 1
        )
        shown = self.summary.layout.metrics
        return sorted(
            dict.fromkeys(keys), key=lambda k: (k not in shown, not METRICS[k].needs_terms)
        )

    def metric(self, wanted: str | None = None) -> str:
        """The one that is asked for, if it can be plotted."""
        key = (wanted or "").replace("-", "_").replace(" ", "+")  # An address's `+` is a space.
        return key if key in self.metrics else [*self.metrics, *self.summary.layout.metrics][0]

    def panels(self, metric: str) -> list[Panel]:
        experiments, digits = self._experiments, self.summary.digits_of(metric)
        pairs = Counter(tracks[PROPER].pair for tracks in experiments)
        panels = []
        for tracks in experiments:
            found = (self._gain(each, tracks, metric, digits) for each in self._entrants)
            gains = [gain for gain in found if gain.over]
            controls = [each for each in CONTROLS if any(each in gain.over for gain in gains)]
            gains.sort(key=lambda gain: [-gain.over.get(each, -1e9) for each in controls])
            proper = tracks[PROPER]
            if gains:
                title = proper.pair if pairs[proper.pair] == 1 else proper.slug
                panels.append(Panel(title, controls, gains, digits))
        return panels

    @cached_property
    def _borrowed(self) -> list[TestSet]:
        """A condition may have a phase of its own, so that no team has the proper terms early."""
        viewer, here = self.summary.viewer, self.summary.test_sets
        latest = {
            other.track: other
            for other in list_test_sets(viewer.task)
            if other.track.slug not in self.summary.tracks
            and viewer.may_see_leaderboard(other.phase)
            and any(_is_other_condition(each, other) for each in here)
        }
        return list(latest.values())

    @cached_property
    def _entrants(self) -> list[Entrant]:
        if not self._borrowed:
            return self.summary.entrants
        return entrants_of(self.summary.viewer, [*self.summary.test_sets, *self._borrowed])

    def _gain(self, entrant: Entrant, tracks: dict[str, Track], metric: str, digits: int) -> Gain:
        figures = {
            condition: figure
            for condition, track in tracks.items()
            if (figure := entrant.figure(track.slug, metric)) is not None
        }
        compared = [each for each in CONTROLS if each in figures and PROPER in figures]
        over = {each: METRICS[metric].merit(figures[PROPER] - figures[each]) for each in compared}
        rounded = {each: self.summary.rounded(gain, digits) for each, gain in over.items()}
        return Gain(entrant, figures, rounded)

    @cached_property
    def _experiments(self) -> list[dict[str, Track]]:
        """Tracks of one pair and length, by condition. Where that is not enough, slugs tell."""
        alike = defaultdict(list)
        for test_set in [*self.summary.test_sets, *self._borrowed]:
            if test_set.track.condition in CONDITIONS:
                alike[test_set.track.languages, test_set.length].append(test_set.track)
        found = defaultdict(list)
        for key, tracks in alike.items():
            for track in tracks:
                stem = [word for word in words_of(track.slug) if word not in CONDITIONS]
                found[key, () if _is_one_each(tracks) else tuple(stem)].append(track)
        experiments = [{t.condition: t for t in ts} for ts in found.values() if _is_one_each(ts)]
        return [tracks for tracks in experiments if PROPER in tracks and len(tracks) > 1]


def _is_other_condition(first: TestSet, second: TestSet) -> bool:
    return (
        first.track.condition != second.track.condition
        and (first.track.languages, first.length) == (second.track.languages, second.length)
        and texts_of(first).sources == texts_of(second).sources
    )


def _is_one_each(tracks: list[Track]) -> bool:
    return len({track.condition for track in tracks}) == len(tracks)

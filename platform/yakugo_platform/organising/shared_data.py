"""Phases that share their data: the earlier hands out the later's test set, and scores on it."""

import math
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, product, starmap
from typing import NamedTuple

from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError
from yakugo_platform.tasks.models import Phase, Task, TestSet, Texts, Track
from yakugo_platform.tasks.texts import texts_of

LARGE_PART = 0.2
"""Of the smaller one's characters, so that a few short sentences in common do not count."""

Sides = list[set[str]]


class Overlap(NamedTuple):
    earlier: str
    later: str
    """Each a track in a phase."""
    other: TestSet
    """The one of the two that is not being changed."""
    share: float

    @property
    def refusal(self) -> InputError:
        return InputError(
            "{earlier} and {later} have {percent}% of their text in common, so the earlier phase"
            " would hand out the later one's test set and score on it. Give each its own data, or"
            " name this data for both.",
            earlier=self.earlier,
            later=self.later,
            percent=round(100 * self.share),
        )


class _Times(NamedTuple):
    opens: float
    closes: float

    @classmethod
    def of(cls, opens: datetime | None, closes: datetime | None) -> "_Times":
        start = opens.timestamp() if opens else -math.inf
        return cls(start, closes.timestamp() if closes else math.inf)

    def meets(self, other: "_Times") -> bool:
        return self.opens < other.closes and other.opens < self.closes


def overlaps(
    track: Track, phase: Phase, new: Sentences | Texts, old: Texts | None = None
) -> list[Overlap]:
    """What storing `new` would share with earlier and later phases, beyond what `old` does."""
    times = _Times.of(phase.opens, phase.closes)
    others = [other for other in _in_other_phases(phase) if _times(other) != times]
    others = _unrelated(track, others)
    found = list(_overlaps(f"{track.slug} · {phase.slug}", times, new, others))
    if found and old:
        known = [each.other for each in _overlaps("", times, old, [each.other for each in found])]
        return [each for each in found if each.other not in known]
    return found


def overlaps_at(phase: Phase, opens: datetime | None, closes: datetime | None) -> list[Overlap]:
    """The shared data that new times would put in another order, or in use at once."""
    old = _Times.of(*Phase.objects.values_list("opens", "closes").get(pk=phase.pk))
    new = _Times.of(opens, closes)

    def is_affected(other: _Times) -> bool:
        is_reordered = (old < other, old > other) != (new < other, new > other)
        return new != other and (is_reordered or new.meets(other) > old.meets(other))

    others = [other for other in _in_other_phases(phase) if is_affected(_times(other))]
    own = phase.test_sets.select_related("track", "phase") if others else ()
    return [
        found
        for each in own
        for found in _overlaps(str(each), new, texts_of(each), _unrelated(each.track, others))
    ]


def refuse_overlaps(found: Iterable[Overlap]) -> None:
    for overlap in found:
        raise overlap.refusal


def refuse_giving_away(task: Task, changed: TestSet | None = None) -> None:
    """Run it after a change, within its transaction. Naming data for both phases is no excuse."""
    test_sets = TestSet.objects.filter(phase__task=task).select_related("track", "phase")
    for given in test_sets.filter(phase__gives_references=True):
        for secret in test_sets.filter(phase__gives_references=False):
            if changed not in (None, given, secret):
                continue
            shares = map(_share, _answers(texts_of(given)), _answers(texts_of(secret)))
            if (share := max(shares)) >= LARGE_PART:
                raise InputError(
                    "{given} would give teams its references and scored terms, but {percent}% of"
                    " them are those of {secret}, where they are secret. Give each its own data,"
                    " or keep the references from teams.",
                    given=str(given),
                    secret=str(secret),
                    percent=round(100 * share),
                )


def _unrelated(track: Track, others: Iterable[TestSet]) -> list[TestSet]:
    """The conditions of one language pair share their data on purpose."""
    return [
        other
        for other in others
        if other.track.pair != track.pair or other.track.condition == track.condition
    ]


def _in_other_phases(phase: Phase) -> Iterable[TestSet]:
    in_task = TestSet.objects.filter(phase__task_id=phase.task_id)
    return in_task.exclude(phase=phase).select_related("track", "phase")


def _times(test_set: TestSet) -> _Times:
    return _Times.of(test_set.phase.opens, test_set.phase.closes)


def _overlaps(
    name: str, times: _Times, texts: Sentences | Texts, others: list[TestSet]
) -> Iterator[Overlap]:
    sides = _sides(texts) if others else []
    for other in others:
        # Crosswise too: a track in the other direction hands references out as its sources.
        share = max(starmap(_share, product(sides, _sides(texts_of(other)))))
        if share >= LARGE_PART:
            names = (name, str(other)) if times < _times(other) else (str(other), name)
            yield Overlap(*names, other, share)


def _sides(texts: Sentences | Texts) -> Sides:
    """The sources and the references, without case and spaces, as a tokenised copy has them."""
    columns = (texts.sources or [], chain.from_iterable(texts.references))
    return [set(map(_bare, lines)) for lines in columns]


def _answers(texts: Texts) -> Sides:
    """The references, and the sources with their scored terms."""
    listed = zip(texts.sources, texts.terms, strict=True)
    with_terms = {_bare(source + "".join(sorted(terms))) for source, terms in listed if terms}
    return [_sides(texts)[1], with_terms]


def _bare(line: str) -> str:
    return "".join(line.casefold().split())


def _share(first: set[str], second: set[str]) -> float:
    common, *sizes = (sum(map(len, lines)) for lines in (first & second, first, second))
    return common / max(min(sizes), 1)

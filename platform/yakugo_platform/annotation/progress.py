"""How far a campaign has come."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count
from django.utils import timezone

from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Annotator, Batch, Campaign, Item
from yakugo_platform.annotation.ratings import left_out, revision
from yakugo_platform.tasks.models import TestSet


@dataclass
class Work:
    """The sums over some batches."""

    batches: list[Batch] = field(default_factory=list)

    @property
    def answered(self) -> int:
        return sum(batch.answered for batch in self.batches)

    @property
    def finished(self) -> int:
        return sum(batch.is_finished for batch in self.batches)

    @property
    def under_way(self) -> list[Batch]:
        return [b for b in self.batches if b.annotator_id and not (b.is_finished or b.is_abandoned)]

    @property
    def hours(self) -> float:
        return sum(batch.seconds for batch in self.batches) / 3600

    @property
    def seconds_each(self) -> float | None:
        return self.hours * 3600 / self.answered if self.answered else None

    @property
    def active_at(self) -> datetime | None:
        return max((batch.active_at for batch in self.batches if batch.active_at), default=None)


class Completion:
    def __init__(self, campaign: Campaign) -> None:
        self.all = Work(list(campaign.batches.defer("covers")))
        shares: dict[int | None, Work] = defaultdict(Work)
        for batch in self.all.batches:
            shares[batch.annotator_id].batches.append(batch)
        self.waiting = shares[None].batches
        self.annotators: list[tuple[Annotator, Work]] = [
            (annotator, shares[annotator.pk]) for annotator in campaign.annotators.all()
        ]
        counted = [work for annotator, work in self.annotators if not annotator.is_left_out]
        owed = [*self.waiting, *(batch for work in counted for batch in work.under_way)]
        self.done = sum(work.answered for work in counted)
        self.to_do = sum(batch.screens - batch.answered for batch in owed)

    @property
    def total(self) -> int:
        return self.done + self.to_do

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1)

    @property
    def hours_to_do(self) -> float | None:
        """At the pace so far."""
        pace = self.all.seconds_each
        return None if pace is None else self.to_do * pace / 3600

    @property
    def annotators_short(self) -> int:
        """How many more people it takes to finish, as nobody answers the same items twice."""
        able = [w for who, w in self.annotators if not (who.revoked_at or who.is_left_out)]
        wanted = Counter(batch.group for batch in self.waiting)
        barred = Counter(batch.group for work in able for batch in work.batches)
        return max([0, *(count + barred[group] - len(able) for group, count in wanted.items())])


class Coverage(NamedTuple):
    system: str
    ratings: int
    rated: int
    """Sentences with a rating that counts."""
    complete: int
    """Sentences with as many as were asked for."""


def coverage(campaign: Campaign) -> list[Coverage]:
    key = f"coverage:{campaign.pk}:{revision(campaign)}"
    if (found := cache.get(key)) is None:
        cache.set(key, found := _count_coverage(campaign))
    return found


def _count_coverage(campaign: Campaign) -> list[Coverage]:
    batches = campaign.batches.filter(answered__gt=0).exclude(annotator__in=left_out(campaign))
    outputs = Item.objects.filter(batch__in=batches, kind=Kind.output, score__isnull=False)
    counts: dict[str, list[int]] = {system.name: [] for system in campaign.systems.all()}
    for writers, _, count in outputs.values_list("systems", "sentence").annotate(Count("pk")):
        for name in writers.split("\n"):
            counts[name].append(count)
    wanted = campaign.options["ratings_each"]
    return [
        Coverage(name, sum(each), len(each), sum(count >= wanted for count in each))
        for name, each in counts.items()
    ]


def takes_uploads(test_set: TestSet) -> bool:
    """Whether any team can still upload, and so could gain from a reference that it saw."""
    if test_set.track.task.frozen_at:
        return False
    phase = test_set.phase
    return not phase.has_closed or phase.extensions.filter(closes__gte=timezone.now()).exists()

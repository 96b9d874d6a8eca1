"""How far a campaign has come."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Count, F, Max, Q, Sum
from django.utils import timezone

from yakugo_platform.annotation.models import Annotator, Batch, Campaign
from yakugo_platform.annotation.pool import under_way
from yakugo_platform.tasks.models import TestSet


@dataclass
class Work:
    """The sums over some batches."""

    answered: int = 0
    finished: int = 0
    seconds: float = 0
    active_at: datetime | None = None
    under_way: list[Batch] = field(default_factory=list)

    @property
    def hours(self) -> float:
        return self.seconds / 3600

    @property
    def seconds_each(self) -> float | None:
        return self.seconds / self.answered if self.answered else None


class Completion:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        sums = campaign.batches.values_list("annotator").annotate(
            answers=Sum("answered"),
            finished=Count("pk", filter=Q(answered=F("screens"))),
            time=Sum("seconds"),
            latest=Max("active_at"),
        )
        shares = defaultdict(Work, {who: Work(*figures) for who, *figures in sums})
        self.all = Work(
            answered=sum(work.answered for work in shares.values()),
            finished=sum(work.finished for work in shares.values()),
            seconds=sum(work.seconds for work in shares.values()),
            under_way=list(under_way(campaign.batches.defer("covers"))),
        )
        for batch in self.all.under_way:
            shares[batch.annotator_id].under_way.append(batch)
        self.annotators: list[tuple[Annotator, Work]] = [
            (annotator, shares[annotator.pk]) for annotator in campaign.annotators.all()
        ]
        self.waiting = list(campaign.batches.filter(annotator=None).values_list("group", "screens"))
        counted = [work for annotator, work in self.annotators if not annotator.is_left_out]
        self.done = sum(work.answered for work in counted)
        self.to_do = sum(screens for _, screens in self.waiting) + sum(
            batch.screens - batch.answered for work in counted for batch in work.under_way
        )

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

    @cached_property
    def annotators_short(self) -> int:
        """How many more people it takes to finish, as nobody answers the same items twice."""
        able = [who for who, _ in self.annotators if not (who.revoked_at or who.is_left_out)]
        wanted = Counter(group for group, _ in self.waiting)
        taken = self.campaign.batches.filter(annotator__in=able)
        barred = Counter(taken.values_list("group", flat=True))
        return max([0, *(count + barred[group] - len(able) for group, count in wanted.items())])


def takes_uploads(test_set: TestSet) -> bool:
    """Whether any team can still upload, and so could gain from a reference that it saw."""
    if test_set.track.task.frozen_at:
        return False
    phase = test_set.phase
    return not phase.has_closed or phase.extensions.filter(closes__gte=timezone.now()).exists()

"""How many uploads a team has left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Q

from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Phase, TestSet
from yakugo_platform.tasks.zones import zone
from yakugo_platform.teams.models import Team

USES_QUOTA = ~Q(status=Submission.Status.FAILED) | Q(measurement__isnull=False)
"""A failed entry is free, unless it had scores before it was scored again."""


@dataclass(frozen=True)
class Quota:
    """A team's uploads in a test set, as of one day. None means no limit."""

    phase: Phase
    used_today: int
    used_in_all: int
    day_ends: datetime

    @classmethod
    def of(cls, team: Team | None, test_set: TestSet, now: datetime) -> Self:
        return cls.of_each(team, [test_set], now)[0]

    @classmethod
    def of_each(cls, team: Team | None, test_sets: Sequence[TestSet], now: datetime) -> list[Self]:
        entries = team.submissions if team else Submission.objects.none()
        counted = entries.filter(USES_QUOTA, test_set__in=test_sets)
        times = defaultdict(list)
        for test_set_id, time in counted.values_list("test_set", "created_at"):
            times[test_set_id].append(time)
        quotas = []
        for each in test_sets:
            (start, end), used = _day(each.phase, now), times[each.pk]
            quotas.append(cls(each.phase, sum(start <= t < end for t in used), len(used), end))
        return quotas

    @property
    def left_today(self) -> int | None:
        return _left(self.phase.daily_limit, self.used_today)

    @property
    def left_in_all(self) -> int | None:
        return _left(self.phase.total_limit, self.used_in_all)

    @property
    def left(self) -> int | None:
        return _least(self.left_today, self.left_in_all)

    @property
    def left_tomorrow(self) -> int | None:
        return _least(self.phase.daily_limit, self.left_in_all)

    def renews_at(self, deadline: datetime | None) -> datetime | None:
        is_in_time = deadline is None or self.day_ends < deadline
        return self.day_ends if is_in_time and self.left_tomorrow != self.left else None

    def require_room(self, deadline: datetime | None = None) -> None:
        if self.left_in_all == 0:
            raise Forbidden(
                "Your team has reached this track's upload limit ({limit}).",
                limit=self.phase.total_limit or 0,
            )
        if self.left_today != 0:
            return
        limit = self.phase.daily_limit or 0
        if renews_at := self.renews_at(deadline):
            raise Forbidden(
                "Your team has reached today's upload limit ({limit}). It renews at {time}.",
                limit=limit,
                time=self.phase.show(renews_at),
            )
        raise Forbidden(
            "Your team has reached today's upload limit ({limit}), and gets no more uploads in"
            " this phase.",
            limit=limit,
        )


def uses_quota(entry: Submission) -> bool:
    return Submission.objects.filter(USES_QUOTA, pk=entry.pk).exists()


def require_room_to_retry(entry: Submission) -> None:
    """A failed entry gave its upload back, and the team may have spent that since."""
    if entry.team and not uses_quota(entry):
        Quota.of(entry.team, entry.test_set, entry.created_at).require_room()


def _day(phase: Phase, now: datetime) -> tuple[datetime, datetime]:
    local = now.astimezone(zone(phase.time_zone))
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight, midnight + timedelta(days=1)


def _left(limit: int | None, used: int) -> int | None:
    return None if limit is None else max(limit - used, 0)


def _least(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)

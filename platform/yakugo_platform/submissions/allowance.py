"""Whether a team may upload now: its deadline and its quotas."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import require_unfrozen
from yakugo_platform.tasks.models import Phase, Task, TestSet
from yakugo_platform.tasks.zones import zone
from yakugo_platform.teams.models import Extension, Team


def deadline(team: Team, phase: Phase) -> datetime | None:
    if phase.closes is None:
        return None
    extended = (each.closes for each in team.extensions.all() if each.phase_id == phase.pk)
    return max([phase.closes, *extended])


def running_extensions(task: Task) -> QuerySet[Extension]:
    """Those that still let a team upload after its phase has closed."""
    now = timezone.now()
    running = Extension.objects.filter(phase__task=task, phase__closes__lt=now, closes__gte=now)
    return running.select_related("team", "phase").order_by("closes")


def missed_deadline(team: Team, phase: Phase, now: datetime | None = None) -> datetime | None:
    closes = deadline(team, phase)
    return closes if closes and (now or timezone.now()) > closes else None


def require_in_time(team: Team, test_set: TestSet, now: datetime | None = None) -> None:
    require_unfrozen(test_set.track.task)
    if closes := missed_deadline(team, test_set.phase, now):
        raise Forbidden("The deadline passed at {time}.", time=test_set.phase.show(closes))


@dataclass(frozen=True)
class Quota:
    """The uploads that a team has left in a test set. None means no limit."""

    phase: Phase
    left_today: int | None
    left_in_all: int | None
    renews_at: datetime

    @classmethod
    def of(cls, team: Team, test_set: TestSet, now: datetime | None = None) -> Self:
        phase = test_set.phase
        local = (now or timezone.now()).astimezone(zone(phase.time_zone))
        midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
        counted = team.submissions.filter(test_set=test_set)
        used = counted.exclude(status=Submission.Status.FAILED).aggregate(
            today=Count("pk", filter=Q(created_at__gte=midnight)), in_all=Count("pk")
        )
        return cls(
            phase,
            _left(phase.daily_limit, used["today"]),
            _left(phase.total_limit, used["in_all"]),
            midnight + timedelta(days=1),
        )

    def require_room(self) -> None:
        if self.left_in_all == 0:
            raise Forbidden(
                "Your team has reached this track's upload limit ({limit}).",
                limit=self.phase.total_limit or 0,
            )
        if self.left_today == 0:
            raise Forbidden(
                "Your team has reached today's upload limit ({limit}). It renews at {time}.",
                limit=self.phase.daily_limit or 0,
                time=self.phase.show(self.renews_at),
            )


def _left(limit: int | None, used: int) -> int | None:
    return None if limit is None else max(limit - used, 0)

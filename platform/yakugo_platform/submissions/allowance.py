"""Whether a team may upload now: its approval, its deadline and its quotas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.quotas import Quota
from yakugo_platform.tasks.changes import require_unfrozen
from yakugo_platform.tasks.models import Phase, Task, TestSet
from yakugo_platform.teams.models import Extension, Membership, Team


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


def refusal_of(require: Callable[[], object]) -> Message | None:
    """Ask the function that enforces a rule, so that a page cannot disagree with it."""
    try:
        require()
    except InputError as refusal:
        return refusal.message
    return None


@dataclass
class Allowance:
    """Whether, why not, how often and until when a team's member may upload in a test set.

    Pages and the API show what the upload itself enforces.
    """

    member: Membership | None
    test_set: TestSet
    now: datetime

    @classmethod
    def of_each(
        cls, member: Membership | None, test_sets: Sequence[TestSet], now: datetime
    ) -> list[Self]:
        """With the same few queries for any number of test sets."""
        allowances = [cls(member, each, now) for each in test_sets]
        if member:
            prefetch_related_objects([member.team], "tracks", "extensions")
            quotas = Quota.of_each(member.team, test_sets, now)
            for allowance, quota in zip(allowances, quotas, strict=True):
                allowance.quota = quota
        return allowances

    @property
    def phase(self) -> Phase:
        return self.test_set.phase

    @cached_property
    def deadline(self) -> datetime | None:
        return deadline(self.member.team, self.phase) if self.member else self.phase.closes

    @property
    def is_extended(self) -> bool:
        return self.deadline != self.phase.closes

    @cached_property
    def quota(self) -> Quota:
        team = self.member.team if self.member else None
        return Quota.of(team, self.test_set, self.now)

    @property
    def left(self) -> int | None:
        """How many uploads would be taken now. None means any number."""
        return self.quota.left if self.is_open else 0

    @property
    def renews_at(self) -> datetime | None:
        """When the team gets more uploads, if it does so in time."""
        return self.quota.renews_at(self.deadline) if self.is_open else None

    @cached_property
    def is_open(self) -> bool:
        """Whether the member is admitted and in time, quota aside."""
        return not refusal_of(self.require_open)

    @property
    def is_in_time(self) -> bool:
        return not refusal_of(self.require_in_time)

    @property
    def refusal(self) -> Message | None:
        """Why an upload would be refused now."""
        return refusal_of(self.require)

    def require(self) -> Team:
        team = self.require_open()
        self.quota.require_room(self.deadline)
        return team

    def require_open(self) -> Team:
        team = self.require_admitted()
        self.require_in_time()
        return team

    def require_approved(self) -> Membership:
        if self.member is None:
            raise Forbidden("Form or join a team in this task first.")
        self.member.team.require_undeclined()
        if not self.member.team.is_approved_for(self.test_set.track):
            raise Forbidden("The organisers have not approved your team for this track.")
        return self.member

    def require_admitted(self) -> Team:
        """The team, if it may work on the test set: read its sources, and check files."""
        member = self.require_approved()
        if member.must_accept_licence:
            raise Forbidden("Accept the data licence on your team's page first.")
        if self.phase.opens and self.now < self.phase.opens:
            raise Forbidden("This phase opens at {time}.", time=self.phase.show(self.phase.opens))
        return member.team

    def require_in_time(self) -> None:
        require_unfrozen(self.test_set.track.task)
        if self.deadline and self.now > self.deadline:
            raise Forbidden("The deadline passed at {time}.", time=self.phase.show(self.deadline))

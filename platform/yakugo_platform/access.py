"""Who may see and do what in a task. Pages, downloads and the API all ask a `Viewer`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from yakugo.formats.given_terms import terms_are_secret
from yakugo.formats.term_files import Terms
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.allowance import Allowance, refusal_of
from yakugo_platform.submissions.models import Submission, SubmissionQuerySet
from yakugo_platform.tasks.changes import changing
from yakugo_platform.tasks.downloads import file_names
from yakugo_platform.tasks.models import Phase, Task, TestSet
from yakugo_platform.tasks.texts import given_terms, texts_of
from yakugo_platform.teams.models import Membership, Team

SECRET_DECIMALS = 2
"""Of a percentage, until the release. Each further decimal tells more of the reference."""

Figures = TypeVar("Figures")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass
class Viewer:
    user: User | AnonymousUser
    task: Task

    @property
    def account(self) -> User:
        if not isinstance(self.user, User):
            raise Forbidden("Sign in first.")
        return self.user

    @cached_property
    def is_organiser(self) -> bool:
        if not self.user.is_authenticated:
            return False
        return self.account.is_superuser or self.task.organisers.contains(self.account)

    @cached_property
    def membership(self) -> Membership | None:
        if not self.user.is_authenticated:
            return None
        member = self.account.memberships.filter(task=self.task).select_related("team").first()
        if member:
            member.task = self.task
        return member

    @cached_property
    def has_phases(self) -> bool:
        """Whether a track's name alone could mean more than one test set."""
        return self.task.phases.count() > 1

    @property
    def team(self) -> Team | None:
        return self.membership.team if self.membership else None

    @property
    def must_accept_licence(self) -> bool:
        return self.membership is not None and self.membership.must_accept_licence

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise Forbidden("Only this task's organisers may do this.")

    def organising(self, even_if_frozen: bool = False) -> AbstractContextManager[None]:
        """`changing` the task, as only its organisers may."""
        self.require_organiser()
        return changing(self.task, even_if_frozen)

    @contextmanager
    def taking_part(self, even_if_frozen: bool = False) -> Iterator[None]:
        """`changing` the task, with the viewer's team as it is now that it is their turn."""
        with changing(self.task, even_if_frozen):
            vars(self).pop("membership", None)
            yield

    def require_team(self) -> Team:
        if self.team is None:
            raise Forbidden("Form or join a team in this task first.")
        return self.team

    def allowance(self, test_set: TestSet, now: datetime | None = None) -> Allowance:
        return Allowance(self.membership, test_set, now or timezone.now())

    def allowances(
        self, test_sets: Sequence[TestSet], now: datetime | None = None
    ) -> list[Allowance]:
        return Allowance.of_each(self.membership, test_sets, now or timezone.now())

    def require_entrant(self, test_set: TestSet) -> Team:
        """The viewer's team, if it may work on this test set."""
        return self.allowance(test_set).require_admitted()

    def may_enter(self, test_set: TestSet) -> bool:
        return not refusal_of(self.allowance(test_set).require_admitted)

    def may_read_sources(self, test_set: TestSet) -> bool:
        """Sources and terms are for approved teams until the data is released."""
        return self.may_read_all(test_set.phase) or self.may_enter(test_set)

    def may_read_all(self, phase: Phase) -> bool:
        """The data of every track, and every listed entry's sentences."""
        return self.is_organiser or phase.released_at is not None

    def may_read_references(self, phase: Phase) -> bool:
        """Those of the test sets whose sources the viewer may read.

        Also covers all that tells of them: a sentence's score, further decimals, and secret terms.
        """
        is_approved = self.team is not None and self.team.status == Team.Status.APPROVED
        is_given = phase.gives_references and phase.has_opened
        return self.may_read_all(phase) or (
            is_given and is_approved and not self.must_accept_licence
        )

    def may_know_scored_terms(self, test_set: TestSet) -> bool:
        """Also covers which sentences meet them, and what near misses cost."""
        return self.may_read_references(test_set.phase) or not terms_are_secret(texts_of(test_set))

    def terms(self, test_set: TestSet) -> Terms:
        """The terms to show beside the test set's sources: the scored ones, unless secret."""
        if not self.may_know_scored_terms(test_set):
            return given_terms(test_set)
        texts = texts_of(test_set)
        return Terms(texts.terms, texts.term_pairs)

    def decimals(self, phase: Phase, wanted: int) -> int:
        """How many of a score's decimals to show."""
        return wanted if self.may_read_references(phase) else min(wanted, SECRET_DECIMALS)

    def rounded(self, phase: Phase, figures: Figures) -> Figures:
        """Figures, in any nesting of lists and dictionaries, as the viewer may know them."""
        return figures if self.may_read_references(phase) else _rounded(figures, SECRET_DECIMALS)

    def score_decimals(self, test_set: TestSet, metric: str) -> int | None:
        """How many of a metric's decimals the viewer may know. None means all."""
        is_exact = self.may_read_references(test_set.phase)
        return None if is_exact else test_set.digits.get(metric, SECRET_DECIMALS)

    def rounded_scores(self, test_set: TestSet, scores: Any) -> Any:
        """Scores or intervals by metric, if there are any, as the viewer may know them."""
        if not scores or self.may_read_references(test_set.phase):
            return scores
        digits = test_set.digits
        return {key: _rounded(of, digits.get(key, SECRET_DECIMALS)) for key, of in scores.items()}

    def data_names(self, test_set: TestSet) -> list[str]:
        """The test set's files that the viewer may download."""
        if not self.may_read_sources(test_set):
            return []
        names = file_names(test_set)
        return names.for_teams + (names.secret if self.may_read_references(test_set.phase) else [])

    def may_see_leaderboard(self, phase: Phase) -> bool:
        return phase.leaderboard == Phase.Leaderboard.ANONYMOUS or self.may_see_names(phase)

    def may_see_names(self, phase: Phase) -> bool:
        return phase.leaderboard == Phase.Leaderboard.PUBLIC or self.is_organiser

    def owns(self, submission: Submission) -> bool:
        return self.team is not None and submission.team_id == self.team.pk

    def may_inspect(self, submission: Submission) -> bool:
        return self.is_organiser or self.owns(submission)

    def inspectable_submissions(self) -> SubmissionQuerySet:
        submissions = Submission.objects.filter(test_set__track__task=self.task)
        return submissions if self.is_organiser else submissions.filter(team=self.require_team())

    def may_see(self, submission: Submission) -> bool:
        is_listed = submission.is_valid and self.may_see_names(submission.test_set.phase)
        return is_listed or self.may_inspect(submission)

    def may_see_scores(self, submission: Submission) -> bool:
        is_blind = submission.test_set.phase.leaderboard == Phase.Leaderboard.BLIND
        return self.is_organiser or (self.may_see(submission) and not is_blind)

    def scores_of(self, submission: Submission) -> dict[str, float] | None:
        scores = submission.scores if self.may_see_scores(submission) else None
        return self.rounded_scores(submission.test_set, scores)

    def mended_scores_of(self, submission: Submission) -> dict[str, float] | None:
        test_set = submission.test_set
        is_shown = submission.mended_scores and self.may_see_scores(submission)
        is_shown = is_shown and self.may_know_scored_terms(test_set)
        return self.rounded_scores(test_set, submission.mended_scores) if is_shown else None

    def may_read_output(self, submission: Submission) -> bool:
        """Its sentences are shown beside their sources and terms, so those must be readable."""
        is_allowed = self.may_read_all(submission.test_set.phase) or self.owns(submission)
        return (
            is_allowed and self.may_see(submission) and self.may_read_sources(submission.test_set)
        )


def organiser_action(
    action: Callable[Concatenate[Viewer, Arguments], Result],
) -> Callable[Concatenate[Viewer, Arguments], Result]:
    """Run the whole of an action within `Viewer.organising`."""

    @wraps(action)
    def guarded(viewer: Viewer, /, *given: Arguments.args, **named: Arguments.kwargs) -> Result:
        with viewer.organising():
            return action(viewer, *given, **named)

    return guarded


def acting_on(task: Task, actor: User | None) -> AbstractContextManager[None]:
    """For an action that the operator also takes, at the command line and with no account."""
    return Viewer(actor, task).organising() if actor else changing(task)


def round_off(figure: float, decimals: int) -> float:
    """Adding 0 takes the sign from -0.0, which would tell of hidden decimals."""
    return round(figure, decimals) + 0


def _rounded(value: Any, decimals: int) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(each, decimals) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(each, decimals) for each in value]
    return round_off(value, decimals) if isinstance(value, float) else value

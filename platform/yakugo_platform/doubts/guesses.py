"""Asking for a guess at a checked file, within a team's share of the worker, and reading it."""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from yakugo.diagnosis.output_checks import is_wrong_file
from yakugo.formats.outputs import Output
from yakugo.messages import Message
from yakugo_platform.access import Viewer
from yakugo_platform.doubts.estimating import has_worker
from yakugo_platform.doubts.jobs import make_guess
from yakugo_platform.doubts.models import Guess, Offer
from yakugo_platform.jobs.models import Job
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.teams.models import Team

KEPT_FOR = timedelta(days=1)
MOST_KEPT = 3
"""Of a team's in one test set, which is thus how many it gets in a day."""
PARTY = "checks"
"""All teams share one turn, so that together they never take more than one team's scoring does."""

Status = Literal["queued", "running", "done", "none"]


@dataclass(frozen=True)
class Doubts:
    """It tells no progress: that would show which sentences others have had estimated."""

    status: Status
    guess: Guess | None = None
    reason: Message | None = None
    """Why the status is `none`."""

    @property
    def is_pending(self) -> bool:
        return self.status in Job.ACTIVE

    @property
    def sentences(self) -> list[dict[str, Any]]:
        return (self.guess and self.guess.sentences) or []

    @property
    def caution(self) -> Message:
        return Message(
            "This is a weak guess, made by a model that reads the sources and your output, but no"
            " reference. Many of these sentences will be fine, and it misses many bad ones. It"
            " changes no score, and only your team sees it."
        )


def is_offered(task: Task) -> bool:
    return Offer.objects.filter(task=task).exists()


def ask(viewer: Viewer, test_set: TestSet, file_name: str, output: Output) -> None:
    """A file that has its guess keeps it. Another takes the place of the team's waiting one."""
    if is_wrong_file(output.warnings) or not (is_offered(viewer.task) and has_worker()):
        return
    team, digest = viewer.require_entrant(test_set), _digest(test_set, output)
    with transaction.atomic():
        list(Team.objects.filter(pk=team.pk).select_for_update(no_key=True).values("pk"))
        own = kept_guesses().filter(team=team, test_set=test_set)
        if (same := own.filter(digest=digest).last()) and doubts_of(same).status != "none":
            return
        _drop_unmade(own)
        Guess.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        if own.count() < MOST_KEPT:
            fields = {"file_name": file_name, "digest": digest, "lines": output.lines}
            make_guess.enqueue(own.create(team=team, test_set=test_set, **fields).pk, PARTY)


def find_doubts(viewer: Viewer, test_set: TestSet, output: Output) -> Doubts | None:
    """None where the site makes no guesses, and for what seems to be the wrong file."""
    if is_wrong_file(output.warnings) or not is_offered(viewer.task):
        return None
    own = kept_guesses().filter(team=viewer.require_entrant(test_set), test_set=test_set)
    guess = own.filter(digest=_digest(test_set, output)).last()
    if not ((guess and guess.sentences is not None) or has_worker()):
        return None
    if guess:
        return doubts_of(guess)
    reason = Message(
        "No guess was made for this file. A team gets {most} in 24 hours for each track, and a"
        " later check takes the place of one that is still waiting.",
        most=MOST_KEPT,
    )
    return Doubts("none", reason=reason)


def doubts_of(guess: Guess) -> Doubts:
    job = make_guess.latest(guess.pk)
    if job and job.is_active and guess.sentences is None and has_worker():
        return Doubts("queued" if job.status == Job.Status.QUEUED else "running", guess)
    # Read again, since the job may have ended after the guess was read.
    guess.sentences = Guess.objects.filter(pk=guess.pk).values_list("sentences", flat=True).first()
    if guess.sentences is not None:
        return Doubts("done", guess)
    reason = Message("The site could not make this guess. The rest of the check holds.")
    return Doubts("none", guess, reason)


def kept_guesses() -> QuerySet[Guess]:
    return Guess.objects.filter(created_at__gte=timezone.now() - KEPT_FOR).defer("lines")


def _drop_unmade(guesses: QuerySet[Guess]) -> None:
    """Those that wait, or that failed, do not count. The lock keeps the former from starting."""
    jobs = Job.objects.filter(kind=make_guess.name, subject_id__in=guesses.values("pk"))
    waiting = dict(jobs.filter(started_at=None).select_for_update().values_list("pk", "subject_id"))
    Job.objects.filter(pk__in=waiting).delete()
    failed = jobs.filter(status=Job.Status.FAILED).values_list("subject_id", flat=True)
    Guess.objects.filter(pk__in=[*waiting.values(), *failed]).delete()


def _digest(test_set: TestSet, output: Output) -> str:
    read = [test_set.track.pair, texts_of(test_set).sources, output.lines]
    return hashlib.sha256(json.dumps(read).encode()).hexdigest()

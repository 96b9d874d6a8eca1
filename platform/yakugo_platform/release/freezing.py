"""Freezing a task's results and releasing its data. A released task is always frozen."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.human.rankings.archive import outdated_rankings
from yakugo_platform.jobs.models import Job
from yakugo_platform.submissions.jobs import analyse_submission
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Task


def obstacles(task: Task) -> list[Message]:
    """Why the results are not final yet."""
    entries = Submission.objects.filter(test_set__track__task=task)
    runs = BaselineRun.objects.filter(test_set__track__task=task)
    active = Job.objects.filter(status__in=Job.ACTIVE)
    # In the order in which work moves on, so that none slips between two queries.
    running = active.filter(kind=run_baseline.name, subject_id__in=runs.values("pk")).count()
    scoring = set(entries.pending().values_list("pk", flat=True))
    analysing = active.filter(kind=analyse_submission.name, subject_id__in=entries.values("pk"))
    scoring.update(analysing.values_list("subject_id", flat=True))
    found = [
        Message(
            "The human ranking “{name}” has changed since it was published. Publish it again, or"
            " unpublish it.",
            name=evaluation.name,
        )
        for evaluation in outdated_rankings(task)
    ]
    if scoring:
        found.append(Message("Entries still being scored: {count}.", count=len(scoring)))
    if running:
        found.append(
            Message("Baselines still running: {count}. Wait, or cancel them.", count=running)
        )
    return found


def require_final(task: Task) -> None:
    if not task.frozen_at:
        raise InputError("Freeze the results first.")
    _require_settled(task)


@transaction.atomic
def freeze(viewer: Viewer) -> None:
    if not _lock(viewer).frozen_at:
        _require_settled(viewer.task)
        _set(viewer, Message("Froze the results."), frozen_at=timezone.now())


@transaction.atomic
def unfreeze(viewer: Viewer) -> None:
    """This withdraws a release, or any data that was added afterwards would be public at once."""
    withdraw_release(viewer)
    if viewer.task.frozen_at:
        _set(viewer, Message("Unfroze the results."), frozen_at=None)


@transaction.atomic
def release(viewer: Viewer, is_confirmed: bool) -> None:
    if not _lock(viewer).released_at:
        require_final(viewer.task)
        if not is_confirmed:
            raise InputError("Tick the box to confirm that the data may be made public.")
        _set(viewer, Message("Released the data to everyone."), released_at=timezone.now())


@transaction.atomic
def withdraw_release(viewer: Viewer) -> None:
    if _lock(viewer).released_at:
        _set(viewer, Message("Withdrew the release of the data."), released_at=None)


def _require_settled(task: Task) -> None:
    if found := obstacles(task):
        raise InputError(found[0].template, **found[0].values)


def _lock(viewer: Viewer) -> Task:
    viewer.require_organiser()
    viewer.task.refresh_from_db(from_queryset=Task.objects.select_for_update(no_key=True))
    return viewer.task


def _set(viewer: Viewer, message: Message, **times: datetime | None) -> None:
    Task.objects.filter(pk=viewer.task.pk).update(**times)
    viewer.task.refresh_from_db()
    record(viewer.task, viewer.account, message)

"""Freezing a task's results and releasing its data. A task with a released phase is frozen."""

from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.pool import hold_answers
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.human.rankings.archive import outdated_rankings
from yakugo_platform.jobs.models import Job
from yakugo_platform.release.jobs import make_archive
from yakugo_platform.submissions.jobs import add_model_scores, analyse_submission
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import Phase, Task


def obstacles(task: Task) -> list[Message]:
    """Why the results are not final yet."""
    entries = Submission.objects.filter(test_set__track__task=task)
    runs = BaselineRun.objects.filter(test_set__track__task=task)
    active = Job.objects.filter(status__in=Job.ACTIVE)
    # In the order in which work moves on, so that none slips between two queries.
    running = active.filter(kind=run_baseline.name, subject_id__in=runs.values("pk")).count()
    scoring = set(entries.pending().values_list("pk", flat=True))
    later = [analyse_submission.name, add_model_scores.name]
    analysing = active.filter(kind__in=later, subject_id__in=entries.values("pk"))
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
    if waiting := entries.filter(
        status=Submission.Status.WAITING, pk__in=entries.due_ids()
    ).count():
        found.append(
            Message("Entries that need your uploaded scores to be ranked: {count}.", count=waiting)
        )
    if running:
        found.append(
            Message("Baselines still running: {count}. Wait, or cancel them.", count=running)
        )
    return found


def require_final(task: Task) -> None:
    if not task.frozen_at:
        raise InputError("Freeze the results first.")
    _require_settled(task)


def freeze(viewer: Viewer) -> None:
    with viewer.organising(even_if_frozen=True):
        if not viewer.task.frozen_at:
            hold_answers(test_set__track__task=viewer.task)
            _require_settled(viewer.task)
            update(viewer.task, frozen_at=timezone.now())
            record(viewer.task, viewer.account, Message("Froze the results."))
            make_archive.enqueue(viewer.task.pk)


def unfreeze(viewer: Viewer) -> None:
    """This withdraws a release, or any data that was added afterwards would be public at once."""
    with viewer.organising(even_if_frozen=True):
        for phase in viewer.task.phases.all():
            withdraw_release(viewer, phase)
        if update(viewer.task, frozen_at=None):
            record(viewer.task, viewer.account, Message("Unfroze the results."))
            make_archive.cancel(viewer.task.pk)
            viewer.task.archives.all().delete()


def request_archive(viewer: Viewer) -> None:
    """Freezing asks for it too. This is for after a failure, a restore or a new licence."""
    with viewer.organising(even_if_frozen=True):
        require_final(viewer.task)
        make_archive.enqueue(viewer.task.pk)


def release_obstacle(phase: Phase) -> Message | None:
    """A phase without a deadline is closed by the freeze."""
    if not phase.has_opened or (phase.closes and not phase.has_closed):
        return Message(
            "The phase {phase} has not closed, so its data stays secret.", phase=phase.slug
        )
    return None


def release(viewer: Viewer, phase: Phase, is_confirmed: bool) -> None:
    with viewer.organising(even_if_frozen=True):
        phase.refresh_from_db()
        if phase.released_at:
            return
        require_final(viewer.task)
        if obstacle := release_obstacle(phase):
            raise InputError(obstacle.template, **obstacle.values)
        if not is_confirmed:
            raise InputError("Tick the box to confirm that the data may be made public.")
        update(phase, released_at=timezone.now())
        message = Message("Released the data of {phase} to everyone.", phase=phase.slug)
        record(viewer.task, viewer.account, message)


def withdraw_release(viewer: Viewer, phase: Phase) -> None:
    with viewer.organising(even_if_frozen=True):
        phase.refresh_from_db()
        if update(phase, released_at=None):
            message = Message("Withdrew the release of {phase}.", phase=phase.slug)
            record(viewer.task, viewer.account, message)


def _require_settled(task: Task) -> None:
    if found := obstacles(task):
        raise InputError(found[0].template, **found[0].values)

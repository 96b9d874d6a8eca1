"""Whether a task's checks are estimated. That changes no result, so it never freezes."""

from yakugo.messages import Message
from yakugo_platform.access import Viewer
from yakugo_platform.doubts.jobs import make_guess
from yakugo_platform.doubts.models import Guess, Offer
from yakugo_platform.estimation.jobs import fetch_estimator
from yakugo_platform.jobs.models import Job
from yakugo_platform.tasks.changes import record


def offer(viewer: Viewer) -> Message:
    """Asking again tries a failed download again."""
    message = Message("Turned on guesses at checked files.")
    with viewer.organising(even_if_frozen=True):
        if Offer.objects.get_or_create(task=viewer.task)[1]:
            record(viewer.task, viewer.account, message)
        fetch_estimator.enqueue(viewer.task.pk)
    return message


def withdraw_offer(viewer: Viewer) -> Message:
    message = Message("Turned off guesses at checked files.")
    with viewer.organising(even_if_frozen=True):
        if Offer.objects.filter(task=viewer.task).delete()[0]:
            record(viewer.task, viewer.account, message)
        fetch_estimator.cancel(viewer.task.pk)
        guesses = Guess.objects.filter(team__task=viewer.task)
        active = Job.objects.filter(kind=make_guess.name, status__in=Job.ACTIVE)
        for job in active.filter(subject_id__in=guesses.values("pk")):
            make_guess.cancel(job.subject_id)
        guesses.delete()
    return message

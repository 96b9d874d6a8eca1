"""Failed jobs: what they worked on, and the operator's two answers to them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from yakugo.messages import InputError
from yakugo_platform.jobs import kinds
from yakugo_platform.jobs.kinds import KINDS, Subject
from yakugo_platform.jobs.models import Job
from yakugo_platform.tasks.changes import changing


def failed_jobs() -> QuerySet[Job]:
    """Without those that were dismissed, or whose work was queued afresh since."""
    later = Job.objects.filter(
        kind=OuterRef("kind"), subject_id=OuterRef("subject_id"), pk__gt=OuterRef("pk")
    )
    failed = Job.objects.filter(~Exists(later), status=Job.Status.FAILED, is_dismissed=False)
    return failed.order_by("-pk")


def with_subjects(jobs: Iterable[Job]) -> list[tuple[Job, Subject | None]]:
    """A subject that has been deleted is None."""
    jobs = list(jobs)
    found = {
        (name, subject.id): subject
        for name in {job.kind for job in jobs}
        for subject in _describe(name, {job.subject_id for job in jobs if job.kind == name})
    }
    return [(job, found.get((job.kind, job.subject_id))) for job in jobs]


def _describe(name: str, ids: set[int]) -> Iterable[Subject]:
    if (kind := KINDS.get(name)) and kind.describe:
        return kind.describe(ids)
    return [Subject(each, f"#{each}") for each in ids]


def retry(job: Job, subject: Subject | None) -> bool:
    """Whether it is queued again. It is not if someone else has just seen to it."""
    if not subject:
        raise InputError("What this job worked on has been deleted.")
    task = subject.task
    with changing(task, subject.even_if_frozen) if task else transaction.atomic():
        if not failed_jobs().filter(pk=job.pk).select_for_update().exists():
            return False
        if (kind := KINDS.get(job.kind)) and kind.on_retry:
            kind.on_retry(job.subject_id)
        kinds.retry(job)
    return True


def dismiss(jobs: QuerySet[Job]) -> int:
    """They stay failed for everyone else."""
    return jobs.update(is_dismissed=True)

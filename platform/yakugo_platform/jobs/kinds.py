"""Declaring and queueing jobs. Each app declares its own in a `jobs` module."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from yakugo.messages import Message, Progress
from yakugo_platform.jobs.broker import wake
from yakugo_platform.jobs.models import Job, Queue


@dataclass(frozen=True)
class Subject:
    """What a job works on, as the operator sees it."""

    id: int
    title: str
    url: str = ""
    task: Any = None
    even_if_frozen: bool = False
    """Whether the job may be retried in a frozen task, since it changes no result."""


Work = Callable[[int, Progress], None]
Description = Callable[[Collection[int]], Iterable[Subject]]
FailureHook = Callable[[int, Message], None]
Hook = Callable[[int], None]

KINDS: dict[str, "JobKind"] = {}


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Queue
    work: Work
    on_failure: FailureHook | None
    on_retry: Hook | None
    """Called in the transaction of an operator's retry, which it refuses by an `InputError`."""
    describe: Description | None
    """Gives those of some subjects that still exist."""
    followers: list[Hook] = field(default_factory=list)
    """Called with the subject once the work is done, for apps that this one does not know."""

    def enqueue(self, subject_id: int, party: str = "") -> Job:
        """Queue the work when the transaction commits, unless it is waiting already.

        Parties, such as teams, take turns, and none that has a name gets every worker.
        """
        with transaction.atomic():
            # The lock keeps a waiting job from starting before it can see this transaction.
            waiting = self.jobs(subject_id).filter(status=Job.Status.QUEUED).select_for_update()
            if job := waiting.first():
                return job
            transaction.on_commit(partial(wake, self.queue))
            return Job.objects.create(
                kind=self.name, subject_id=subject_id, queue=self.queue, party=party
            )

    def jobs(self, subject_id: int) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.name, subject_id=subject_id)

    def latest(self, subject_id: int) -> Job | None:
        return self.jobs(subject_id).order_by("pk").last()

    def latest_of(self, subject_ids: list[int]) -> dict[int, Job]:
        jobs = Job.objects.filter(kind=self.name, subject_id__in=subject_ids).order_by("pk")
        return {job.subject_id: job for job in jobs}

    def cancel(self, subject_id: int) -> None:
        active = self.jobs(subject_id).filter(status__in=Job.ACTIVE)
        active.update(status=Job.Status.CANCELLED, finished_at=timezone.now())


def job(
    name: str,
    queue: Queue,
    on_failure: FailureHook | None = None,
    on_retry: Hook | None = None,
    describe: Description | None = None,
) -> Callable[[Work], JobKind]:
    """Declare a job. Its name is stored in the database, and it must be safe to run twice."""

    def declare(work: Work) -> JobKind:
        KINDS[name] = JobKind(name, queue, work, on_failure, on_retry, describe)
        return KINDS[name]

    return declare


def requeue(jobs: QuerySet[Job], **changes: object) -> None:
    """Queue again each of `jobs` that still matches the query when its turn comes."""
    for job_id, queue in jobs.values_list("pk", "queue"):
        if jobs.filter(pk=job_id).update(status=Job.Status.QUEUED, **changes):
            transaction.on_commit(partial(wake, queue))


def retry(job: Job) -> None:
    requeue(Job.objects.filter(pk=job.pk, status=Job.Status.FAILED), attempts=0)

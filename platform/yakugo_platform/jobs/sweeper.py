"""Queue again whatever a dead worker or a broken broker dropped."""

import time
from datetime import timedelta

from django.db import Error
from django.db.models import Max, QuerySet
from django.utils import timezone

from yakugo.messages import Message
from yakugo_platform.jobs import broker
from yakugo_platform.jobs.kinds import requeue
from yakugo_platform.jobs.models import LEASE, Job, Queue, Worker
from yakugo_platform.jobs.repeating import repeat
from yakugo_platform.jobs.running import fail

MAX_ATTEMPTS = 3
SWEEP_INTERVAL = timedelta(seconds=2)
DELIVERY_TIME = timedelta(seconds=5)
GRACE = timedelta(seconds=12)


def keep_sweeping() -> None:
    """An outage silences living workers too, so after one they get time to speak again."""
    troubled_at = time.monotonic()

    def sweeping() -> None:
        nonlocal troubled_at
        try:
            if time.monotonic() - troubled_at > GRACE.total_seconds():
                sweep_abandoned()
            sweep_undelivered()
        except Error:
            troubled_at = time.monotonic()
            raise

    repeat(sweeping, SWEEP_INTERVAL)


def sweep_abandoned() -> None:
    silent_since = timezone.now() - LEASE
    recover(Job.objects.filter(status=Job.Status.RUNNING, heartbeat_at__lt=silent_since))
    if (gone := Worker.objects.filter(heartbeat_at__lt=silent_since)).exists():
        gone.delete()


def recover(abandoned: QuerySet[Job]) -> None:
    """Give running jobs whose worker is dead another attempt, if they have one left."""
    reason = Message(
        "Its worker died on each of {attempts} attempts, perhaps for want of memory.",
        attempts=MAX_ATTEMPTS,
    )
    for job in abandoned.filter(attempts__gte=MAX_ATTEMPTS):
        fail(job, reason)
    requeue(abandoned.filter(attempts__lt=MAX_ATTEMPTS))


def sweep_undelivered() -> None:
    for queue in Queue:
        requeue(_undelivered(queue))


def _undelivered(queue: Queue) -> QuerySet[Job]:
    """Jobs whose message must be lost. Those that merely wait their turn are left alone."""
    jobs = Job.objects.filter(queue=queue)
    overdue = jobs.filter(
        status=Job.Status.QUEUED, dispatched_at__lt=timezone.now() - DELIVERY_TIME
    )
    workers = Worker.objects.alive().filter(queue=queue)
    if not (overdue.exists() and workers.exists() and broker.is_reachable()):
        return jobs.none()
    busy = jobs.filter(status=Job.Status.RUNNING).values("worker")
    if workers.exclude(name__in=busy).exists():
        return overdue
    started = jobs.filter(attempts__gt=0).exclude(status=Job.Status.QUEUED)
    overtaken_at = started.aggregate(last=Max("dispatched_at"))["last"]
    return overdue.filter(dispatched_at__lt=overtaken_at) if overtaken_at else jobs.none()

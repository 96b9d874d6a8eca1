"""Queue again whatever a dead worker or a broken broker dropped."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from yakugo.messages import Message
from yakugo_platform.jobs.broker import wake
from yakugo_platform.jobs.kinds import requeue
from yakugo_platform.jobs.models import LEASE, Job, Queue, Worker
from yakugo_platform.jobs.repeating import repeat
from yakugo_platform.jobs.running import fail
from yakugo_platform.jobs.turns import in_turn

MAX_ATTEMPTS = 3
SWEEP_INTERVAL = timedelta(seconds=2)
GRACE = timedelta(seconds=12)


def keep_sweeping() -> None:
    """What holds up the sweeper silences living workers too, so they get time to speak again."""
    swept_at = troubled_at = timezone.now()

    def sweeping() -> None:
        nonlocal swept_at, troubled_at
        with transaction.atomic():  # On SQLite it waits for the lock, as heartbeats do.
            now = timezone.now()
            if now - swept_at > 3 * SWEEP_INTERVAL:
                troubled_at = now
            if now - troubled_at > GRACE:
                sweep_abandoned()
        swept_at = now
        sweep_undelivered()

    repeat(sweeping, SWEEP_INTERVAL)


def sweep_abandoned() -> None:
    silent_since = timezone.now() - LEASE
    holder = Worker.objects.alive().filter(name=OuterRef("worker"), job_id=OuterRef("pk"))
    running = Job.objects.filter(status=Job.Status.RUNNING, started_at__lt=silent_since)
    recover(running.filter(~Exists(holder)))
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
    """Wake a worker that is idle while a job may start. A busy one looks for more by itself."""
    busy = Job.objects.filter(status=Job.Status.RUNNING).values("worker")
    for queue in Queue:
        workers = Worker.objects.alive().filter(queue=queue)
        if workers.exclude(name__in=busy).exists() and in_turn(queue, workers.count()).exists():
            wake(queue)

"""Which job runs next. Parties take turns, so that one's many or slow jobs hold up no other's."""

from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet
from django.utils import timezone

from yakugo_platform.jobs.models import Job, Worker


def in_turn(queue: str, workers: int) -> QuerySet[Job]:
    """The jobs that may start now: first the oldest of the party that has waited longest."""
    jobs = Job.objects.filter(queue=queue)
    running = jobs.filter(status=Job.Status.RUNNING).exclude(party="").values("party")
    # A party leaves one worker to the others.
    sated = running.annotate(count=Count("pk")).filter(count__gte=workers - 1).values("party")
    starts = jobs.filter(party=OuterRef("party"), started_at__isnull=False).values("started_at")
    return (
        jobs.filter(status=Job.Status.QUEUED, due_at__lte=timezone.now())
        .exclude(party__in=sated)
        .alias(served_at=starts.order_by("-started_at")[:1])
        .order_by(F("served_at").asc(nulls_first=True), "pk")
    )


def claim_next(queue: str, worker: str) -> Job | None:
    if not Job.objects.filter(queue=queue, status=Job.Status.QUEUED).exists():
        return None
    with transaction.atomic():
        # Under this lock, workers choose one after another.
        workers = Worker.objects.alive().filter(queue=queue).order_by("name").select_for_update()
        job = in_turn(queue, len(workers)).select_for_update(skip_locked=True).first()
        return job and claim(job.pk, worker)


def claim(job_id: int, worker: str) -> Job | None:
    """Of several who try, one gets the job."""
    claimed = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING,
        attempts=F("attempts") + 1,
        worker=worker,
        started_at=timezone.now(),
    )
    return Job.objects.get(pk=job_id) if claimed else None

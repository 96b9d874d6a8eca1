"""One attempt at a job: claim it, do the work, record how it ended."""

import logging
import time
import traceback

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from yakugo.messages import InputError, Message, Progress
from yakugo_platform.jobs.kinds import KINDS, requeue
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.jobs.time_limit import time_limit

PROGRESS_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """The job was cancelled, or handed to another worker."""


def run_job(job_id: int, worker: str = "", most_seconds: float | None = None) -> None:
    """Run a queued job. A message that is delivered twice finds it claimed, and does nothing."""
    claimed = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING,
        attempts=F("attempts") + 1,
        worker=worker,
        heartbeat_at=timezone.now(),
    )
    if not claimed:
        return
    job = Job.objects.get(pk=job_id)
    started = time.perf_counter()
    try:
        kind = KINDS[job.kind]
        with time_limit(most_seconds):
            kind.work(job.subject_id, _progress_of(job))
        for follow in kind.followers:
            follow(job.subject_id)
    except Interrupted:
        return
    except InputError as refusal:
        fail(job, refusal.message)
    except Exception as error:
        if is_outage(error):
            raise
        reason = Message(
            "Yakugo met an internal error ({error}). The site's operator can retry this.",
            error=type(error).__name__,
        )
        fail(job, reason, traceback.format_exc())
    else:
        _this_attempt(job).update(status=Job.Status.DONE, reason=None, finished_at=timezone.now())
        seconds = time.perf_counter() - started
        logger.info("job %s (%s %s) took %.3f s", job.pk, job.kind, job.subject_id, seconds)


def hand_back(job_id: int, worker: str) -> None:
    """Queue a job that an outage cut short. That was not its fault, so it costs no attempt."""
    held = Job.objects.filter(pk=job_id, status=Job.Status.RUNNING, worker=worker)
    requeue(held, attempts=F("attempts") - 1)


@transaction.atomic
def fail(job: Job, reason: Message, details: str = "") -> None:
    logger.error("job %s (%s %s) failed: %s\n%s", job.pk, job.kind, job.subject_id, reason, details)
    ended = _this_attempt(job).update(
        status=Job.Status.FAILED,
        reason=reason.to_json(),
        traceback=details,
        finished_at=timezone.now(),
    )
    kind = KINDS.get(job.kind)
    if ended and kind and kind.on_failure:
        kind.on_failure(job.subject_id, reason)


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(
        pk=job.pk, status=Job.Status.RUNNING, attempts=job.attempts, worker=job.worker
    )


def _progress_of(job: Job) -> Progress:
    next_report = 0.0

    def report(steps_done: int, steps: int) -> None:
        nonlocal next_report
        if time.monotonic() < next_report and steps_done < steps:
            return
        next_report = time.monotonic() + PROGRESS_SECONDS
        if not _this_attempt(job).update(steps_done=steps_done, steps=steps):
            raise Interrupted

    return report

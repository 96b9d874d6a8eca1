"""One attempt at a job: do the work, and record how it ended."""

import logging
import time
import traceback
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from yakugo.messages import InputError, Message, Progress
from yakugo.metrics.command import CommandFailed
from yakugo_platform.jobs.kinds import KINDS, requeue
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.jobs.paths import without_paths
from yakugo_platform.jobs.time_limit import TimeIsUp, time_limit
from yakugo_platform.jobs.turns import claim

PROGRESS_SECONDS = 0.5
PAUSES = [timedelta(seconds=10 * 4**number) for number in range(6)]
"""Before each further attempt at a job that says `TryAgain`: four hours in all."""

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """The job was cancelled, or handed to another worker."""


class TryAgain(Exception):
    """Something outside the site is in the way, and may not be later. Give it a `Message`."""


def run_job(job_id: int, worker: str = "", most_seconds: float | None = None) -> None:
    """Run one queued job here and now, out of turn."""
    if job := claim(job_id, worker):
        attempt(job, most_seconds)


def attempt(job: Job, most_seconds: float | None) -> None:
    started = time.perf_counter()
    try:
        kind = KINDS[job.kind]
        with time_limit(most_seconds):
            kind.work(job.subject_id, _progress_of(job))
        for follow in kind.followers:
            follow(job.subject_id)
    except Interrupted:
        return
    except TimeIsUp as stop:
        fail(job, *stop.args)
    except TryAgain as obstacle:
        _postpone(job, *obstacle.args)
    except CommandFailed as failure:
        fail(job, failure.message, failure.log)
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


def hand_back(worker: str) -> None:
    """Queue the job that an outage cut short. That was not its fault, so it costs no attempt."""
    held = Job.objects.filter(status=Job.Status.RUNNING, worker=worker)
    requeue(held, attempts=F("attempts") - 1)


@transaction.atomic
def fail(job: Job, reason: Message, details: str = "") -> None:
    """Only the operator sees the details."""
    logger.error("job %s (%s %s) failed: %s\n%s", job.pk, job.kind, job.subject_id, reason, details)
    shown = without_paths(reason)
    if shown.values != reason.values:
        details = details or str(reason)
    # The failure counts even if its worker was taken for dead meanwhile.
    ended = _this_attempt(job, Job.ACTIVE).update(
        status=Job.Status.FAILED,
        reason=shown.to_json(),
        traceback=details,
        finished_at=timezone.now(),
    )
    kind = KINDS.get(job.kind)
    if ended and kind and kind.on_failure:
        kind.on_failure(job.subject_id, shown)


def _postpone(job: Job, reason: Message) -> None:
    if job.attempts > len(PAUSES):
        fail(job, reason)
    else:
        logger.warning("job %s (%s %s) waits: %s", job.pk, job.kind, job.subject_id, reason)
        due_at = timezone.now() + PAUSES[job.attempts - 1]
        requeue(_this_attempt(job), due_at=due_at, reason=without_paths(reason).to_json())


def _this_attempt(job: Job, statuses: Sequence[str] = (Job.Status.RUNNING,)) -> QuerySet[Job]:
    return Job.objects.filter(
        pk=job.pk, status__in=statuses, attempts=job.attempts, worker=job.worker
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

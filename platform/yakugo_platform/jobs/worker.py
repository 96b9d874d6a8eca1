"""A Celery worker that takes one job at a time from one queue."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from functools import partial
from importlib.util import find_spec

from celery.worker import state
from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import timezone

from yakugo_platform.jobs.broker import RUN_JOB, app
from yakugo_platform.jobs.models import HEARTBEAT_INTERVAL, Job, Queue, Worker
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.jobs.repeating import repeat, when_possible
from yakugo_platform.jobs.running import hand_back, run_job
from yakugo_platform.jobs.sweeper import recover

NICENESS = {Queue.SCORING: 5, Queue.ANALYSIS: 10, Queue.GPU: 10}
"""People waiting for a page come first, then scores, then all else."""
SCORING_POLL_SECONDS = 0.01
BACKGROUND_POLL_SECONDS = 0.2
OUTAGE_PAUSE_SECONDS = 2

logger = logging.getLogger(__name__)


def work(queue: str, number: int) -> None:
    # A worker that the supervisor starts again has the name of the one that died.
    name = f"{queue}-{number}.{os.getppid()}@{socket.gethostname()}"
    has_torch = find_spec("torch") is not None
    current: set[int] = set()

    @app.task(name=RUN_JOB)
    def receive(job_id: int) -> None:
        close_old_connections()
        current.add(job_id)
        try:
            run_job(job_id, name, settings.JOB_SECONDS.get(queue))
        except Exception as error:
            if not is_outage(error):
                raise
            logger.warning("job %s waits for the database or for disk space: %s", job_id, error)
            time.sleep(OUTAGE_PAUSE_SECONDS)
            when_possible(partial(hand_back, job_id, name))
        finally:
            current.clear()

    def beat() -> None:
        now = timezone.now()
        Job.objects.filter(pk__in=current.copy(), worker=name).update(heartbeat_at=now)
        Worker(name=name, queue=queue, has_torch=has_torch, heartbeat_at=now).save()

    def stop(*signal_details: object) -> None:
        state.should_stop = os.EX_OK
        if not current:
            sys.exit()

    signal.signal(signal.SIGTERM, stop)
    os.nice(NICENESS[Queue(queue)])
    _commit_without_waiting()
    inherited = Job.objects.filter(status=Job.Status.RUNNING, worker=name)
    when_possible(lambda: recover(inherited.all()))
    if not settings.REDIS_URL:
        seconds = SCORING_POLL_SECONDS if queue == Queue.SCORING else BACKGROUND_POLL_SECONDS
        app.conf.broker_transport_options["polling_interval"] = seconds
    threading.Thread(target=repeat, args=(beat, HEARTBEAT_INTERVAL), daemon=True).start()
    # The solo pool hands a job over at once, and keeps indexed references between jobs.
    app.WorkController(
        hostname=name,
        queues=[queue],
        pool="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _commit_without_waiting() -> None:
    """A job can be done again, so it need not hold SQLite's one lock while the disk syncs."""
    if connection.vendor == "sqlite":
        connection.close()
        connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"

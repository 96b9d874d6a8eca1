"""A Celery worker that takes one job at a time from one queue."""

import ctypes
import logging
import os
import signal
import socket
import sys
import time
from functools import partial

from celery.worker import state
from django.conf import settings
from django.db import close_old_connections, connection

from yakugo_platform.jobs.broker import WAKE, app
from yakugo_platform.jobs.heartbeat import Heartbeat
from yakugo_platform.jobs.models import Job, Queue
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.jobs.repeating import when_possible
from yakugo_platform.jobs.running import attempt, hand_back
from yakugo_platform.jobs.sweeper import recover
from yakugo_platform.jobs.turns import claim_next

NICENESS = {Queue.SCORING: 5, Queue.MAIL: 5, Queue.REVISING: 7, Queue.ANALYSIS: 10, Queue.GPU: 10}
"""People waiting for a page come first, then scores and mail, then revisions, then all else."""
SCORING_POLL_SECONDS = 0.01
BACKGROUND_POLL_SECONDS = 0.2
OUTAGE_PAUSE_SECONDS = 2

logger = logging.getLogger(__name__)


def report_for_work(queue: str, number: int) -> tuple[str, ctypes.c_int64]:
    """Make this process a worker. Returns its name, and where it must keep its job's id."""
    # A worker that the supervisor starts again has the name of the one that died.
    name = f"{queue}-{number}.{os.getppid()}@{socket.gethostname()}"
    _commit_without_waiting()
    current = Heartbeat(name, queue).start()
    os.nice(NICENESS[Queue(queue)])
    return name, current


def work(queue: str, number: int) -> None:
    name, current = report_for_work(queue, number)

    @app.task(name=WAKE)
    def take_jobs() -> None:
        close_old_connections()
        try:
            while state.should_stop is None and (job := claim_next(queue, name)):
                current.value = job.pk
                attempt(job, settings.JOB_SECONDS.get(queue))
                current.value = 0
        except Exception as error:
            if not is_outage(error):
                raise
            logger.warning("%s waits for the database or for disk space: %s", name, error)
            time.sleep(OUTAGE_PAUSE_SECONDS)
            when_possible(partial(hand_back, name))
        finally:
            current.value = 0

    def stop(*signal_details: object) -> None:
        state.should_stop = os.EX_OK
        if not current.value:
            sys.exit()

    signal.signal(signal.SIGTERM, stop)
    inherited = Job.objects.filter(status=Job.Status.RUNNING, worker=name)
    when_possible(lambda: recover(inherited.all()))
    if not settings.REDIS_URL:
        seconds = SCORING_POLL_SECONDS if queue == Queue.SCORING else BACKGROUND_POLL_SECONDS
        app.conf.broker_transport_options["polling_interval"] = seconds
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

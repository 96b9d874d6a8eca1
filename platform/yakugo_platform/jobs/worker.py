"""A Celery worker that takes one job at a time from one queue."""

import os
import signal
import socket
import sys
import threading
from importlib.util import find_spec

from celery.worker import state
from django.db import close_old_connections
from django.utils import timezone

from yakugo_platform.jobs.broker import RUN_JOB, app
from yakugo_platform.jobs.models import HEARTBEAT_INTERVAL, Job, Queue, Worker
from yakugo_platform.jobs.repeating import repeat
from yakugo_platform.jobs.running import run_job

BACKGROUND_NICENESS = 10


def work(queue: str) -> None:
    name = f"{queue}.{os.getpid()}@{socket.gethostname()}"
    has_torch = find_spec("torch") is not None
    current: set[int] = set()

    @app.task(name=RUN_JOB)
    def receive(job_id: int) -> None:
        close_old_connections()
        current.add(job_id)
        try:
            run_job(job_id, name)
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
    if queue != Queue.SCORING:
        os.nice(BACKGROUND_NICENESS)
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

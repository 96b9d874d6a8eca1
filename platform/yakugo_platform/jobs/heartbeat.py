"""A worker's heartbeat. It has a process of its own, since C code can hold an interpreter."""

import ctypes
import logging
import multiprocessing
import os
import select
import signal
from contextlib import suppress
from importlib.util import find_spec

from django.conf import settings
from django.db import Error, close_old_connections, connections
from django.utils import timezone

from yakugo_platform.jobs.models import HEARTBEAT_INTERVAL, Job, Worker
from yakugo_platform.jobs.running import fail
from yakugo_platform.jobs.time_limit import OVERRUN_SIGNAL, out_of_time

logger = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, name: str, queue: str) -> None:
        self.row = Worker(name=name, queue=queue, has_torch=find_spec("torch") is not None)
        self.worker = os.getpid()
        self.current = multiprocessing.RawValue(ctypes.c_int64)

    def start(self) -> ctypes.c_int64:
        """Returns where the worker must keep its job's id, or 0."""
        signals, writing_end = os.pipe()
        connections.close_all()
        if os.fork() == 0:
            try:
                os.close(writing_end)
                self._beat_while_it_lives(signals)
            finally:
                os._exit(0)
        os.close(signals)
        # Python writes each signal's number here at once, even while C code runs.
        os.set_blocking(writing_end, False)
        signal.set_wakeup_fd(writing_end)
        return self.current

    def _beat_while_it_lives(self, signals: int) -> None:
        overdue = 0
        while os.getppid() == self.worker:
            try:
                close_old_connections()
                if overdue and overdue == self.current.value:
                    self._end_job(overdue)
                    break
                self.row.job_id, self.row.heartbeat_at = self.current.value or None, timezone.now()
                self.row.save()
            except Error as error:
                logger.warning("%s waits for the database: %s", self.row.name, error)
            if select.select([signals], [], [], HEARTBEAT_INTERVAL.total_seconds())[0]:
                if not (heard := os.read(signals, 256)):
                    break
                if OVERRUN_SIGNAL in heard:
                    overdue = self.current.value
        with suppress(Error):
            self.row.delete()

    def _end_job(self, job_id: int) -> None:
        job = Job.objects.filter(pk=job_id, status=Job.Status.RUNNING, worker=self.row.name).first()
        # It dies first, since it may hold a lock. Its successor finds the job failed.
        os.kill(self.worker, signal.SIGKILL)
        if job:
            fail(job, out_of_time(settings.JOB_SECONDS[job.queue]))

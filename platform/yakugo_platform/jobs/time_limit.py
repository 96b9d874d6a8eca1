"""Stopping work that would hold up its queue."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from yakugo.messages import InputError


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """It counts processor time, so a busy machine or a slow database fails nobody's job."""
    if not seconds:
        yield
        return

    def stop(*signal_details: object) -> None:
        raise InputError(
            "It was stopped at the limit of {seconds} seconds of computing. "
            "Check that the file holds ordinary sentences.",
            seconds=seconds,
        )

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)

"""Stopping work that would hold up its queue."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from yakugo.messages import Message

OVERRUN_SECONDS = 3
OVERRUN_SIGNAL = signal.SIGVTALRM
"""The work has not stopped, as C code cannot. The worker's heartbeat hears this, and ends it."""


class TimeIsUp(BaseException):
    """No `Exception`, so that work which catches its own errors cannot swallow it."""


def out_of_time(seconds: float) -> Message:
    return Message(
        "It was stopped at the limit of {seconds} seconds of computing. "
        "Check that the file holds ordinary sentences.",
        seconds=seconds,
    )


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """It counts processor time, so a busy machine or a slow database fails nobody's job."""
    if not seconds:
        yield
        return

    def stop(*signal_details: object) -> None:
        raise TimeIsUp(out_of_time(seconds))

    signal.signal(signal.SIGPROF, stop)
    signal.signal(OVERRUN_SIGNAL, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds + OVERRUN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

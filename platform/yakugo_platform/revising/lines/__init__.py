"""The line between a web process and a revising worker: one question, and then its reply.

Somebody is waiting, so it passes by the job table and the broker's polling. Nothing is stored.
"""

from collections.abc import Callable
from functools import cache
from typing import NoReturn, Protocol

from django.conf import settings

from yakugo_platform.jobs.broker import verifying
from yakugo_platform.revising.lines.redis_line import RedisLine
from yakugo_platform.revising.lines.socket_line import SocketLine


class Line(Protocol):
    def ask(self, worker: str, question: bytes, seconds: float) -> bytes:
        """Raises `ConnectionRefusedError` if the worker is not there, `TimeoutError` if it is
        too slow, and `EOFError` or another `OSError` if it is lost on the way."""

    def serve(self, worker: str, answer: Callable[[bytes], bytes]) -> NoReturn: ...


@cache
def line() -> Line:
    if settings.REDIS_URL:
        return RedisLine(verifying(settings.REDIS_URL))
    return SocketLine(settings.HOME / "lines")

"""Between clients and the site: a request gets a thread once it is whole, and not while its
response is sent. So a slow client costs a little room, and no worker."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication

from django.utils import timezone

from yakugo_platform.jobs.arrival import ARRIVED_AT
from yakugo_platform.operations.guards import NO_ROOM, is_upload, refusal_of_body
from yakugo_platform.operations.serving.connections import Connection
from yakugo_platform.operations.serving.large_requests import LargeRequests
from yakugo_platform.operations.serving.wsgi import Environ, Head, environ_of, respond

THREADS, LARGE_AT_ONCE = 8, 2
LARGE_BODY_BYTES = 500_000
"""A larger body waits on disk, and is read by a process of its own."""
LARGE_CONTENT_BYTES = 2 * 10**6
PART_BYTES = 2**16
DISCARD_SECONDS = 10

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


class Buffering:
    """An ASGI application."""

    def __init__(self, site: WSGIApplication, large: LargeRequests) -> None:
        self.here = ThreadPoolExecutor(THREADS), partial(respond, site)
        self.apart = ThreadPoolExecutor(LARGE_AT_ONCE), large.respond
        self.turns = WeakValueDictionary[str, asyncio.Lock]()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        connection, environ = scope["connection"], environ_of(scope)
        connection.task = asyncio.current_task()
        endings = (ConnectionAbortedError, asyncio.CancelledError)  # By the client, or by us.
        with _spool(LARGE_CONTENT_BYTES) as content, suppress(*endings):
            try:
                with _spool(LARGE_BODY_BYTES) as body:
                    is_whole = await _take_body(connection, environ, receive, body)
                    environ[ARRIVED_AT] = timezone.now()
                    head = await self._respond(connection, environ, body, content, is_whole)
                if not is_whole:
                    head.headers.append((b"connection", b"close"))
                await _send(connection, send, head, content)
            finally:
                connection.hold(0)
            if not is_whole:
                await _discard_body(receive)
            await send({"type": "http.response.body"})

    async def _respond(
        self,
        connection: Connection,
        environ: Environ,
        body: IO[bytes],
        content: IO[bytes],
        is_whole: bool,
    ) -> Head:
        threads, run = self.apart if is_whole and body.tell() > LARGE_BODY_BYTES else self.here
        connection.is_waiting = True
        try:
            async with self._turn(environ):
                return await connection.loop.run_in_executor(threads, run, environ, body, content)
        finally:
            connection.is_waiting = False

    def _turn(self, environ: Environ) -> AbstractAsyncContextManager[None]:
        """One sender's uploads take one thread, however many come at once."""
        if not is_upload(environ):
            return nullcontext()
        sender = environ.get("HTTP_AUTHORIZATION") or environ.get("HTTP_COOKIE")
        return self.turns.setdefault(sender or environ["REMOTE_ADDR"], asyncio.Lock())


@contextmanager
def _spool(most_in_memory: int) -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(most_in_memory)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # On a full disk, it tries its last write again.
            file.close()


async def _take_body(
    connection: Connection, environ: Environ, receive: Receive, body: IO[bytes]
) -> bool:
    """Whether it was taken. If not, the site's `BodyGuard` will say why."""
    if refusal_of_body(environ):
        return False
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        try:
            body.write(message["body"])
            body.flush()
        except OSError as error:
            environ[NO_ROOM] = error
            return False
        connection.hold(body.tell())
        if not message["more_body"]:
            return True


async def _send(connection: Connection, send: Send, head: Head, content: IO[bytes]) -> None:
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    connection.hold(size)
    await send({"type": "http.response.start", **head._asdict()})
    while (part := content.read(PART_BYTES)) and not connection.transport.is_closing():
        await send({"type": "http.response.body", "body": part, "more_body": True})
        connection.hold(size)
    if connection.transport.is_closing():
        await asyncio.sleep(0)  # Uvicorn hears of it, and expects no more.
        raise ConnectionAbortedError


async def _discard_body(receive: Receive) -> None:
    """Hanging up on a client that is still sending would lose the refusal."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass

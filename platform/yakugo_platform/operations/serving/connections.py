"""Uvicorn's connection, with bounds on the time and the room that slow clients may take."""

import asyncio
import resource
import time
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE_SECONDS = 60
"""For a request's whole head, and for any progress in its body or its response."""
MOST_HEAD_BYTES = 2**16
MOST_PIPELINED = 16
MOST_CONNECTIONS = 2000
MOST_HELD_BYTES = 500 * 10**6
"""In memory or in temporary files, besides the one largest body."""
FILES_EACH = 4


def allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FILES_EACH * MOST_CONNECTIONS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        Connection.most_open = soft // FILES_EACH


class Connection(HttpToolsProtocol):
    """Past a bound, the worst offender is dropped, so that newcomers still get in."""

    most_open = MOST_CONNECTIONS
    holders: "set[Connection]" = set()
    """With those whose client has left a whole request behind, which still runs."""
    held_by_all = 0

    task: asyncio.Task[Any] | None = None
    held = 0
    head_bytes = 0
    is_waiting = False
    """It is the site, not the client, that has the next move."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.moved_at = time.monotonic()
        self.watch = self.loop.call_later(PATIENCE_SECONDS, self._drop_if_stalled)
        if len(self.connections) > self.most_open:
            everyone = cast("set[Connection]", self.connections)
            min(everyone, key=lambda each: (each.is_waiting, each.moved_at)).drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self.watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.head_bytes += len(data)
        super().data_received(data)
        if self.head_bytes > MOST_HEAD_BYTES or len(self.pipeline) > MOST_PIPELINED:
            self.drop()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        cast(dict[str, Any], self.scope)["connection"] = self

    def on_body(self, body: bytes) -> None:
        self.head_bytes, self.moved_at = 0, time.monotonic()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self.head_bytes = 0
        super().on_message_complete()

    def hold(self, size: int) -> None:
        """Say how many bytes are kept for this client now, which is progress too."""
        grown, self.held, self.moved_at = size - self.held, size, time.monotonic()
        Connection.held_by_all += grown
        (self.holders.add if size else self.holders.discard)(self)
        if grown > 0 and Connection.held_by_all > MOST_HELD_BYTES:
            holders = sorted(self.holders, key=lambda each: each.held)
            while sum(each.held for each in holders[:-1]) > MOST_HELD_BYTES:
                holders.pop().drop()

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
        if self.task:
            self.task.cancel()

    def _drop_if_stalled(self) -> None:
        silence = 0 if self.is_waiting else time.monotonic() - self.moved_at
        if silence >= PATIENCE_SECONDS:
            self.drop()
        else:
            self.watch = self.loop.call_later(PATIENCE_SECONDS - silence, self._drop_if_stalled)

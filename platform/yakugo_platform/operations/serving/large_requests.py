"""A process for each large request. Reading one would hold the interpreter that pages share."""

import multiprocessing
import os
import socket
from multiprocessing.connection import Connection
from typing import IO, NoReturn
from wsgiref.types import WSGIApplication

from django.db import connections

from yakugo_platform.operations.serving.wsgi import Environ, Head, respond

NICENESS = 5


class LargeRequests:
    """Made before the site's processes part. Only one without threads can safely fork."""

    def __init__(self, site: WSGIApplication) -> None:
        self.site = site
        self.inlet, self.outlet = socket.socketpair(type=socket.SOCK_DGRAM)

    def respond(self, environ: Environ, body: IO[bytes], content: IO[bytes]) -> Head:
        """In a web process: hand the two files over, and wait."""
        body.flush()
        ours, theirs = multiprocessing.Pipe()
        with ours:
            with theirs:
                socket.send_fds(self.inlet, [b"."], [f.fileno() for f in (theirs, body, content)])
            ours.send(environ)
            return ours.recv()

    def serve(self) -> NoReturn:
        os.nice(NICENESS)
        while True:
            _, descriptors, *_ = socket.recv_fds(self.outlet, 1, 3)
            multiprocessing.get_context("fork").Process(target=self._run, args=descriptors).start()
            for descriptor in descriptors:
                os.close(descriptor)

    def _run(self, pipe: int, body: int, content: int) -> None:
        with Connection(pipe) as web, open(body, "rb") as source, open(content, "wb") as target:
            web.send(respond(self.site, web.recv(), source, target))
        connections.close_all()

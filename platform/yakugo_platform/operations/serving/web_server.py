"""The web server: gunicorn, on a socket that is open before anything else starts."""

import logging
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from yakugo.messages import InputError

THREADS = 8
SWITCH_SECONDS = 0.0002
"""A quick request gives up the interpreter at each query, and must not wait 5 ms to get it back."""
DISCARD_SECONDS = 10


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            "Cannot listen on {host}, port {port}: {cause}. Choose another with --port.",
            host=host,
            port=port,
            cause=str(error.strerror).partition(" (")[0],
        ) from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def discard_unread_body(worker: Any, request: Any, environ: dict[str, Any]) -> None:
    """A refusal is sent before the body is read. Hanging up then would lose it at the proxy."""
    if not environ.get("CONTENT_LENGTH"):
        return
    connection, deadline = environ["gunicorn.socket"], time.monotonic() + DISCARD_SECONDS
    with suppress(OSError):
        connection.settimeout(DISCARD_SECONDS)
        while time.monotonic() < deadline and request.body.read(2**16):
            pass
        connection.settimeout(None)


class WebServer(BaseApplication):
    def __init__(self, listener: socket.socket, processes: int) -> None:
        self.options = {
            "bind": f"fd://{listener.fileno()}",
            "workers": processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            "post_request": discard_unread_body,
            "graceful_timeout": 2,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        log = logging.getLogger("gunicorn.error")  # Into the site's log, which hides secrets.
        log.handlers, log.propagate = [], True
        sys.setswitchinterval(SWITCH_SECONDS)
        get_resolver().check()  # Imports every view now, rather than in the first request.
        return get_wsgi_application()

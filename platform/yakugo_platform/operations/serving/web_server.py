"""The web server: uvicorn, on a socket that is open before anything else starts."""

import gc
import socket
import sys
from importlib import import_module
from wsgiref.types import WSGIApplication

import uvicorn
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from yakugo.messages import InputError
from yakugo_platform.operations.serving.buffering import Buffering
from yakugo_platform.operations.serving.connections import Connection, allow_many_connections
from yakugo_platform.operations.serving.large_requests import LargeRequests

SWITCH_SECONDS = 0.0002
"""A quick request gives up the interpreter at each query, and must not wait 5 ms to get it back."""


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


def load_site() -> WSGIApplication:
    get_resolver().check()  # Imports every view now, rather than in the first request.
    import_module("yakugo.ratings.reliability")  # With SciPy, which an annotator would wait for.
    site = get_wsgi_application()
    gc.freeze()  # Or the collector would stop some requests for 70 ms to look through all this.
    return site


def serve(listener: socket.socket, site: WSGIApplication, large: LargeRequests) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    allow_many_connections()
    config = uvicorn.Config(
        Buffering(site, large),
        interface="asgi3",
        http=Connection,
        loop="uvloop",
        ws="none",
        lifespan="off",
        proxy_headers=False,  # The site reads them, by its own settings.
        server_header=False,
        access_log=False,
        log_config=None,  # Into the site's log, which hides secrets.
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])

"""Running the site's WSGI application from a whole request to a whole response."""

import sys
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication

Environ = dict[str, Any]


class Head(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]


def environ_of(scope: dict[str, Any]) -> Environ:
    """All but the streams, so that it can be sent to another process."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # It could pass for one that the proxy sets.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ


def respond(site: WSGIApplication, environ: Environ, body: IO[bytes], content: IO[bytes]) -> Head:
    """Write the response's content to a file. It gets a length, so none can end early unseen."""
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
        started[:] = int(status[:3]), headers

    body.seek(0)
    parts: Any = site(environ | {"wsgi.input": body, "wsgi.errors": sys.stderr}, start_response)
    try:
        for part in parts:
            content.write(part)
    finally:
        parts.close()
    content.flush()
    status, headers = started
    if environ["REQUEST_METHOD"] != "HEAD" and status not in (204, 304):
        headers = [header for header in headers if header[0].lower() != "content-length"]
        headers.append(("Content-Length", str(content.tell())))
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    return Head(status, encoded)

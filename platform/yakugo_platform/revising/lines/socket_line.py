"""On one machine: each worker listens on a Unix socket in the site's home."""

import hashlib
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

PATIENCE_SECONDS = 1
"""For a web process to send its question, or to take its reply."""


class SocketLine:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        # A socket's path holds about 100 bytes. On Linux, an open folder has a short one.
        is_linux = sys.platform == "linux"
        self.folder = Path(f"/proc/self/fd/{os.open(folder, os.O_RDONLY)}") if is_linux else folder

    def ask(self, worker: str, question: bytes, seconds: float) -> bytes:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(seconds)
            try:
                connection.connect(str(self._path(worker)))
            except FileNotFoundError as error:
                raise ConnectionRefusedError from error
            _send(connection, question)
            return _receive(connection)

    def serve(self, worker: str, answer: Callable[[bytes], bytes]) -> NoReturn:
        path = self._path(worker)
        path.unlink(missing_ok=True)
        try:
            with socket.create_server(str(path), family=socket.AF_UNIX) as listener:
                while True:
                    with listener.accept()[0] as connection, suppress(OSError, EOFError):
                        connection.settimeout(PATIENCE_SECONDS)
                        _send(connection, answer(_receive(connection)))
        finally:
            path.unlink(missing_ok=True)

    def _path(self, worker: str) -> Path:
        return self.folder / hashlib.sha256(worker.encode()).hexdigest()[:12]


def _send(connection: socket.socket, message: bytes) -> None:
    connection.sendall(message + b"\0")
    connection.shutdown(socket.SHUT_WR)


def _receive(connection: socket.socket) -> bytes:
    """The closing NUL tells a whole message from one whose sender died."""
    message = b"".join(iter(partial(connection.recv, 2**16), b""))
    if not message.endswith(b"\0"):
        raise EOFError
    return message[:-1]

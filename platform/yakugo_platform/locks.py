"""Locks that every process of a site respects, and that end with the process that holds them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """It opens no transaction, so its holder may take its time.

    A name's first word is its kind. Locks of different kinds may be nested.
    """
    number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [number])
        try:
            yield
        finally:
            with suppress(Error):  # A broken connection has let go already.
                connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [number])
    else:
        # A site on SQLite is on one machine. A fixed set of files needs no clearing up.
        (folder := settings.HOME / "locks").mkdir(exist_ok=True)
        with (folder / f"{name.partition(' ')[0]}-{number % 4096}").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield

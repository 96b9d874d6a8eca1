"""Transactions for the short writes that annotators wait for."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from django.db import OperationalError, connection, transaction

_IN_TURN = Lock()


@contextmanager
def prompt_transaction() -> Iterator[None]:
    """On SQLite, it begins within a millisecond of the last writer's end.

    Left to itself, SQLite looks again after 1, 3, 8, 18 and 33 ms, so a wait of 9 ms takes 18.
    """
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            patience = connection.settings_dict["OPTIONS"]["timeout"]
            deadline = time.monotonic() + patience
            stack.enter_context(_IN_TURN)
            connection.ensure_connection()
            connection.connection.execute("PRAGMA busy_timeout = 1")
            try:
                _begin(stack, deadline)
            finally:
                connection.connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
        else:
            stack.enter_context(transaction.atomic())
        yield


def _begin(stack: ExitStack, deadline: float) -> None:
    while True:
        try:
            return stack.enter_context(transaction.atomic())
        except OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
            if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise

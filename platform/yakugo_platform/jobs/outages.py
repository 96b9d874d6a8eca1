"""Telling a database that is away, or a disk that is full, from a mistake in the code."""

import errno
import sqlite3

from django.db import InterfaceError, InternalError, OperationalError

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SQLITE_CODES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)
# Connection, read-only standby, deadlock, resources, shutdown, input and output.
_POSTGRESQL_STATES = ("08", "25006", "40", "53", "57", "58")


def is_outage(error: BaseException | None) -> bool:
    """Whether the same work should succeed later, unchanged."""
    if isinstance(error, OSError):
        return error.errno in _NO_SPACE
    if not isinstance(error, OperationalError | InternalError):
        return isinstance(error, InterfaceError)
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE_CODES
    # A connection that fails has no state.
    state = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(_POSTGRESQL_STATES)

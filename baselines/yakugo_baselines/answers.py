"""A server's answers, kept so that a run which was cut short pays for none of them twice."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Protocol

from yakugo.messages import InputError, naming


class Answer(NamedTuple):
    text: str
    tokens_read: int
    tokens_written: int


class Answers(Protocol):
    """By a digest of the request. A dictionary will do."""

    def get(self, digest: str, /) -> Answer | None: ...

    def __setitem__(self, digest: str, answer: Answer, /) -> None: ...


class AnswerFile:
    """In the user's cache, readable by nobody else."""

    def __init__(self) -> None:
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        self.path = Path(cache, "yakugo", "answers.sqlite3")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
            self._run(
                "CREATE TABLE IF NOT EXISTS answers (digest PRIMARY KEY, text, read, written)"
            )
        except (OSError, sqlite3.Error) as error:
            with naming(self.path):
                raise InputError("Cannot write it: {cause}.", cause=str(error)) from error

    def get(self, digest: str) -> Answer | None:
        row = self._run("SELECT text, read, written FROM answers WHERE digest = ?", digest)
        return Answer(*row) if row else None

    def __setitem__(self, digest: str, answer: Answer) -> None:
        self._run("REPLACE INTO answers VALUES (?, ?, ?, ?)", digest, *answer)

    def _run(self, statement: str, *values: object) -> tuple | None:
        with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database:
            return database.execute(statement, values).fetchone()

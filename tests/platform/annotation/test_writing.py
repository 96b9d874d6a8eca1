import sqlite3
from contextlib import closing
from threading import Timer

import pytest
from django.db import OperationalError, connection

from yakugo_platform.annotation.writing import prompt_transaction

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one writer"),
]


@pytest.fixture
def writer():
    name = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(name, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_it_waits_for_another_writer_and_leaves_the_connection_as_patient_as_it_was(writer):
    Timer(0.05, writer.rollback).start()
    with prompt_transaction():
        assert (connection.in_atomic_block, writer.in_transaction) == (True, False)
    assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (30_000,)


def test_it_gives_up_when_any_other_would(writer, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.02)
    with pytest.raises(OperationalError, match="locked"), prompt_transaction():
        pass
    assert not connection.in_atomic_block
    connection.close()

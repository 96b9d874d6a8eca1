"""A real process on the site's own line: a socket, or Redis where `REDIS_URL` is set."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import pytest

from tests.live import wait_for
from yakugo_platform.revising.lines import line

WORKER = """
import os, sys, time
from django.conf import settings
from pathlib import Path
settings.configure(HOME=Path(sys.argv[2]), REDIS_URL=sys.argv[3])
from yakugo_platform.revising.lines import line

def answer(question):
    if question == b"die":
        os._exit(1)
    time.sleep(0.6 * (question == b"slow"))
    return question.upper()

line().serve(sys.argv[1], answer)
"""


@pytest.fixture
def served(settings, tmp_path):
    settings.HOME, name = tmp_path / ("deep" * 30), uuid4().hex
    settings.HOME.mkdir()
    line.cache_clear()

    def answers():
        with suppress(ConnectionRefusedError):
            return line().ask(name, b"up", 30)

    command = [sys.executable, "-c", WORKER, name, settings.HOME, settings.REDIS_URL]
    with subprocess.Popen(command) as process:
        wait_for(answers)
        yield name, process
        process.kill()
    line.cache_clear()


def test_each_gets_their_own_reply_and_a_death_is_heard_of_at_once(served):
    name, process = served
    questions = [f"q{n} ".encode() * 30_000 for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda question: line().ask(name, question, 30), questions))
    assert replies == [question.upper() for question in questions]

    with pytest.raises(TimeoutError):
        line().ask(name, b"slow", 0.1)
    assert line().ask(name, b"next", 30) == b"NEXT"

    started = time.monotonic()
    with pytest.raises(EOFError):
        line().ask(name, b"die", 60)
    assert time.monotonic() - started < 20
    process.wait()
    for absent in (name, "another"):
        with pytest.raises(ConnectionRefusedError):
            line().ask(absent, b"anybody", 60)

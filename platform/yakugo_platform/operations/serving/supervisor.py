"""Keeps a few child processes running, and takes them down with it."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections

Role = Callable[[], object]

RESTART_SECONDS = 1
GRACE_SECONDS = 3

logger = logging.getLogger(__name__)


def supervise(roles: Mapping[str, Role]) -> None:
    """Run each role in a process of its own until Ctrl-C or SIGTERM, restarting any that ends."""
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, signal.default_int_handler)
    connections.close_all()
    children: dict[str, BaseProcess] = {}
    try:
        while True:
            for name, role in roles.items():
                if name not in children or not children[name].is_alive():
                    children[name] = _start(name, role, children.get(name))
            # A child's own children inherit its sentinel, so look again after a while anyway.
            wait([child.sentinel for child in children.values()], timeout=RESTART_SECONDS)
            time.sleep(RESTART_SECONDS)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(list(children.values()))


def _start(name: str, role: Role, previous: BaseProcess | None) -> BaseProcess:
    if previous:
        logger.error("%s ended with status %s, and is started again", name, previous.exitcode)
    # Forked, so that every child has Django loaded already.
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=_play, args=(role, os.getpid()), name=name)
    child.start()
    return child


def _play(role: Role, parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    # In a group of its own, a child hears of Ctrl-C once, from the supervisor.
    os.setpgrp()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=end_with_parent, daemon=True).start()
    role()


def _stop(children: list[BaseProcess]) -> None:
    """A job that does not end in time is cut short. The sweeper will queue it again."""
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.join(max(deadline - time.monotonic(), 0))
        child.kill()

"""Spreads a command's work over the processor's cores."""

import os
import pickle
import sys
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_PROCESSES = 8


def map_on_cores(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map`, in forked processes, which inherit what `function` needs and so start at once.

    A pool would cost more to import and start than a small job takes. Forking is safe only on Linux
    and without other threads, so this is for commands, not for the library.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    count = max(1, min(cores, len(items), _MOST_PROCESSES))
    children = [_fork(function, items[start::count]) for start in range(1, count)]
    shares = [list(map(function, items[::count]))]
    for start, (child, pipe) in enumerate(children, 1):
        with pipe:
            answer = pipe.read()
        failed = os.waitpid(child, 0)[1]
        # Doing a failed share here raises its error where the user can see it.
        shares.append(list(map(function, items[start::count])) if failed else pickle.loads(answer))
    return [shares[index % count][index // count] for index in range(len(items))]


def _fork(function: Callable[[Item], Result], items: Sequence[Item]) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    if child := os.fork():
        os.close(writing)
        return child, os.fdopen(reading, "rb")
    try:
        os.close(reading)
        with os.fdopen(writing, "wb") as pipe:
            pickle.dump(list(map(function, items)), pipe)
        os._exit(0)
    finally:
        os._exit(1)

"""Pieces of the warnings' text."""

from collections.abc import Iterable
from itertools import islice


def examples(indexes: Iterable[int], most: int = 5) -> str:
    """The first few line numbers, from indexes that count from 0: `3, 8, 21`."""
    numbers = [str(index + 1) for index in islice(indexes, most + 1)]
    return ", ".join(numbers[:most]) + (", …" if len(numbers) > most else "")

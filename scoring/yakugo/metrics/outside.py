"""A metric that is computed elsewhere. Its key says all that a table needs to know of it."""

from typing import Any

from yakugo.messages import InputError, Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.batched import Batched
from yakugo.terms import TermRule

LARGEST = 1e15
"""Some programs print the largest float in place of infinity, and a sum of those overflows."""


def finite(value: Any) -> float:
    if not abs(number := float(value)) < LARGEST:
        raise ValueError(value)
    return number


class Outside(Batched):
    description = Message("The mean of an outside metric's scores by segment. Higher is better.")
    reads_sources = reads_terms = True
    options = {"worst": finite}
    worst = None
    """Nothing tells its range, so whoever brings it says. Until then, it may not go below 0."""

    def __init__(self, key: str) -> None:
        self.key, self.title = key, key.replace("_", "-")

    @property
    def origin(self) -> str:
        """Changes whenever a segment's score might."""
        return ""

    def signature_under(self, rule: TermRule) -> str:
        return f"{self.title}:{self.origin}"

    @property
    def floor(self) -> float:
        return self.worst or 0.0

    def check_floor(self, passing: Rows) -> None:
        if self.worst is None and (passing[:, 0] < 0).any():
            raise InputError(
                "{metric} has scores below 0, so the exact-match filter must be told its worst"
                " score. Set its option “worst”.",
                metric=self.title,
            )

"""A metric that is computed elsewhere. Its key says all that a table needs to know of it."""

import math
from collections.abc import Iterable

from yakugo.messages import Message
from yakugo.metrics.batched import Batched, Options, finite
from yakugo.terms import TermRule


class Outside(Batched):
    description = Message("The mean of an outside metric's scores by segment. Higher is better.")
    reads_sources = reads_terms = True
    options: Options = {"worst": finite}
    worst = None
    """Whoever brings the metric may say. Otherwise `found_floor` stands in."""
    found_floor = 0.0

    def __init__(self, key: str, origin: str = "") -> None:
        self.key, self.title, self._origin = key, key.replace("_", "-"), origin

    @property
    def origin(self) -> str:
        """Tells apart the programs that have gone by this name."""
        return self._origin

    def signature_under(self, rule: TermRule) -> str:
        return f"{self.title}:{self.origin}"

    @property
    def floor(self) -> float:
        return self.found_floor if self.worst is None else super().floor

    def find_floor(self, scores: Iterable[float]) -> None:
        """0, or a round number that none of these is below. Small changes then leave it alone."""
        lowest = min((self.scale * score for score in scores), default=0)
        unit = 10.0 ** math.floor(math.log10(-lowest)) if lowest < 0 else 0
        self.found_floor = max(-n * unit for n in (1, 2, 2.5, 5, 10, 20) if -n * unit <= lowest) + 0

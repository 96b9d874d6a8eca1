"""A metric that is computed elsewhere. Its key says all that a table needs to know of it."""

from yakugo.messages import InputError, Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.batched import Batched, Options, finite
from yakugo.terms import TermRule


class Outside(Batched):
    description = Message("The mean of an outside metric's scores by segment. Higher is better.")
    reads_sources = reads_terms = True
    options: Options = {"worst": finite}
    worst = None
    """Nothing tells its range, so whoever brings it says. Until then, it may not go below 0."""

    def __init__(self, key: str, origin: str = "") -> None:
        self.key, self.title, self._origin = key, key.replace("_", "-"), origin

    @property
    def origin(self) -> str:
        """Tells apart the programs that have gone by this name."""
        return self._origin

    def signature_under(self, rule: TermRule) -> str:
        return f"{self.title}:{self.origin}"

    def check_floor(self, passing: Rows) -> None:
        if self.worst is None and (passing[:, 0] < 0).any():
            raise InputError(
                "{metric} has scores below 0, so the exact-match filter must be told its worst"
                " score. Set its option “worst”.",
                metric=self.title,
            )

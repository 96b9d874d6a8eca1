"""The quality estimator's mean score. It reads the source, and no reference."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from yakugo.messages import Message
from yakugo.metrics.batched import Batched, Segment, needing_torch
from yakugo.terms import TermRule

if TYPE_CHECKING:
    from yakugo_learned.estimation.head import Head


class Estimate(Batched):
    key = "estimate"
    title = "Estimate"
    description = Message(
        "How people would rate it, as a model guesses from the source alone. 0 is typical, and "
        "no translation at all gets -3."
    )
    reads_sources = needs_sources = True
    reads_references = False
    worst = -3.0
    options = {"model": str}
    model: str | None = None
    """A folder from training, in place of the shipped head."""

    def __init__(self, head: "Head | None" = None) -> None:
        self._head = head

    def signature_under(self, rule: TermRule) -> str:
        from yakugo_learned.estimation.head import read_files, signature_of

        own = self._head.signature if self._head else signature_of(read_files(self.model))
        return f"estimate:{own}"

    def score(self, segments: Sequence[Segment], language: str) -> Sequence[float]:
        with needing_torch(self.title):
            from yakugo_learned.estimation.estimator import Estimator
            from yakugo_learned.estimation.head import Head
        estimator = Estimator(self._head or Head.load(self.model))
        sources, outputs = [each.source for each in segments], [each.output for each in segments]
        return [each.score for each in estimator.estimate_into(sources, outputs, language)]

"""Exact+BLEU's brevity penalty, which is WAT's consistency penalty."""

from yakugo.messages import Message
from yakugo.metrics.arrays import Floats
from yakugo.metrics.definitions.bleu import Bleu, brevity_penalty
from yakugo.metrics.metric import Exact


class BrevityPenalty(Exact):
    can_rank = False

    def __init__(self) -> None:
        super().__init__(Bleu())
        self.key, self.title, self.digits = "brevity_penalty", "BP", 3
        self.description = Message("Exact+BLEU's brevity penalty, from 0 to 1.")

    @property
    def part(self) -> str:
        return "exact_bleu"

    def formula(self, sums: Floats) -> Floats:
        return brevity_penalty(sums)

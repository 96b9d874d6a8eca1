"""Exact+BLEU, the score of WAT's restricted translation task."""

from yakugo.messages import Message
from yakugo.metrics.definitions.bleu import Bleu
from yakugo.metrics.metric import Exact


class ExactBleu(Exact):
    def __init__(self) -> None:
        super().__init__(Bleu())
        self.description = Message(
            "BLEU, once each sentence that lacks any of its terms is replaced by an empty line."
        )

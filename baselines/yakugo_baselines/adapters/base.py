"""What the translator asks of a model."""

from collections.abc import Sequence
from typing import Protocol

from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System


class Adapter(Protocol):
    """A loaded model, set to one language pair."""

    name: str
    spelling: Spelling
    longest_source: int | None
    longest_output: int | None
    """How many tokens the model can read and write, if it has a limit."""
    reads: Sequence[str]
    """Which of the systems' inputs it understands."""
    prunes: bool
    """Whether to drop hopeless hypotheses, which saves work only if it skips empty places."""
    cache_bytes: int
    """Of one token's keys and values, in all the decoder's layers."""

    def lengths(self, sentence: Sentence) -> tuple[int, int]:
        """How many tokens the source has, and how many with any prompt around it."""

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        """Encode a batch. Several threads may do so at once."""

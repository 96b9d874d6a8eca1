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

    def check(self, system: System) -> None:
        """Refuse a system that this model cannot run."""

    def source_lengths(self, sources: Sequence[str]) -> list[int]:
        """How many tokens each source has."""

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        """Encode a batch."""

"""What the translator asks of whatever writes its drafts: a model here, or one on a server."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from yakugo.messages import Message, Progress
from yakugo.terms import TermRule
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System


@dataclass(frozen=True)
class Settings:
    system: System
    beam: int
    rule: TermRule


@dataclass
class Drafts:
    outputs: list[str]
    warnings: list[Message] = field(default_factory=list)
    tokens: Counter[str] = field(default_factory=Counter)
    """How many a server `read` and `written`, by its own count."""
    means: list[float] = field(default_factory=list)
    """Each searched output's mean log-probability for a token."""


class Engine(Protocol):
    name: str
    device: str
    systems: Sequence[str]

    def write(self, sentences: list[Sentence], settings: Settings, progress: Progress) -> Drafts:
        """An output for each sentence; an empty one for an empty source."""

    def sureness(self, sentences: list[Sentence]) -> list[float]:
        """Each greedy output's mean log-probability for a token. None for a language model."""

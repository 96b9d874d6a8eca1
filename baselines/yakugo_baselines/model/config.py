"""What a model is: its sizes, and what it was trained to do."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Shape:
    width: int
    heads: int
    feed_forward: int
    encoder_layers: int
    decoder_layers: int
    dropout: float = 0.0


@dataclass(frozen=True)
class Config:
    shape: Shape
    pairs: tuple[str, ...]
    """The directions that it was trained on, such as `ja-en`."""
    reads_inline_terms: bool = False
    kind: Literal["translator", "editor"] = "translator"

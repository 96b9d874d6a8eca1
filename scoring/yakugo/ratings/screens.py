"""What an annotator is shown."""

from typing import NamedTuple

from yakugo.ratings.model import Kind


class Item(NamedTuple):
    """A translation with a slider. Store its rating for each of `systems`, under one id."""

    text: str
    kind: Kind
    systems: tuple[str, ...]
    """All who wrote this text; for a control, those who wrote its twin."""
    damage: tuple[int, int] | None = None
    """Where a degraded copy differs from its twin."""


class Screen(NamedTuple):
    """A source sentence, with one translation to rate or, if contrastive, two.

    A contrastive screen has one where all systems wrote the same.
    """

    sentence: int
    """Its index in the test set, from 0."""
    items: tuple[Item, ...]
    length: int = 1
    """More in a passage of a document, whose `items` are those of each sentence in turn."""

    @property
    def width(self) -> int:
        return len(self.items) // self.length

    def rows(self) -> list[tuple[int, tuple[Item, ...]]]:
        """Each sentence, with its items."""
        starts = range(0, len(self.items), self.width)
        return list(enumerate((self.items[i : i + self.width] for i in starts), self.sentence))

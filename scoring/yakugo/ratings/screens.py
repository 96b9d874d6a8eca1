"""What an annotator is shown."""

from typing import NamedTuple

from yakugo.ratings.model import Kind


class Item(NamedTuple):
    """A translation with a slider. Store its rating for each of `systems`, under one id."""

    text: str
    kind: Kind
    systems: tuple[str, ...]
    """All who wrote this text; for a control, those who wrote its twin."""


class Screen(NamedTuple):
    """A source sentence, with one translation to rate or, if contrastive, two.

    A contrastive screen has one where all systems wrote the same.
    """

    sentence: int
    """Its index in the test set, from 0."""
    items: tuple[Item, ...]

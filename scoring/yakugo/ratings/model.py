"""Ratings: one at a time as `Rating`, and many as the columns of `Ratings`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from yakugo.messages import Message
from yakugo.ratings.labels import Codes, Floats, Labels, Mask, first_rows, group, numbered
from yakugo.ratings.scale import ADEQUACY, HTER, Scale


class Kind(StrEnum):
    """Outputs and repeats count towards a system. The other two are controls."""

    output = "output"
    repeat = "repeat"
    reference = "reference"
    degraded = "degraded"


class Rating(NamedTuple):
    """One annotator's score for one system's translation of one sentence.

    A control carries the system and segment of its twin. A rating of a translation that several
    systems wrote is one row for each system, all with the same `id`; otherwise `id` may be empty.
    `start` and `end` are Unix times, or 0 where unknown; only Appraise's format holds them.
    `batch` names the sitting whose controls are tested together, where that is known.

    `spans` is a JSON list of `Span`s, or empty if the annotator could mark none. They count the
    code points of `text`, the translation that was rated, or of `source`. Where `offsets` is
    `utf-16`, they still count as Appraise did, until `with_texts` is given the texts. `damage` is
    `START-END` of the part of a degraded copy that was swapped.

    On the scale of HTER, `edited` is the post-edit of `text`, even if it is empty, and the editing
    time is `end - start`. `grade` is S to D. `tokenizer` names the one that split the words, unless
    it is the language's own. `tags` holds imported tags that are not those of the texts.
    """

    annotator: str
    system: str
    segment: str | int
    kind: str
    score: float
    id: str | int = ""
    start: float = 0
    end: float = 0
    batch: str | int = ""
    spans: str = ""
    text: str = ""
    document: str = ""
    domain: str = ""
    damage: str = ""
    source: str = ""
    offsets: str = ""
    edited: str = ""
    grade: str = ""
    keystrokes: str | int = ""
    tokenizer: str = ""
    tags: str = ""


class Clue(NamedTuple):
    """What a file says of a segment, beyond its name. Either part may be empty."""

    segment: str
    document: str
    text: str
    """Its source, or a translation of it."""


EDIT_DETAILS = ("edited", "grade", "keystrokes", "tokenizer", "tags")
DETAILS = ("spans", "text", "document", "domain", "damage", "source", "offsets", *EDIT_DETAILS)
"""The columns that most ratings lack."""
_LABELS = ("annotator", "system", "segment", "kind", "id", "batch", *DETAILS)
_NUMBERS = ("score", "start", "end")
_UNSAID = Labels.constant("", 0)


@dataclass(frozen=True)
class Ratings:
    """The ratings of one language pair. Iterating gives each `Rating`."""

    annotator: Labels
    system: Labels
    segment: Labels
    kind: Labels
    score: Floats
    id: Labels
    start: Floats
    end: Floats
    batch: Labels
    spans: Labels = _UNSAID
    text: Labels = _UNSAID
    document: Labels = _UNSAID
    domain: Labels = _UNSAID
    damage: Labels = _UNSAID
    source: Labels = _UNSAID
    offsets: Labels = _UNSAID
    edited: Labels = _UNSAID
    grade: Labels = _UNSAID
    keystrokes: Labels = _UNSAID
    tokenizer: Labels = _UNSAID
    tags: Labels = _UNSAID
    pair: str | None = None
    """Such as `ja-en`, where it is known."""
    scale: Scale = ADEQUACY
    clues: list[Clue] = field(default_factory=list)
    """They tell which line of a test set each segment is."""
    warnings: list[Message] = field(default_factory=list)
    """What was dropped in reading them."""

    def __post_init__(self) -> None:
        for name in DETAILS:
            if getattr(self, name) is _UNSAID:
                object.__setattr__(self, name, Labels.constant("", len(self)))

    @classmethod
    def of(
        cls, rows: Iterable[Sequence[Any]], pair: str | None = None, scale: Scale = ADEQUACY
    ) -> Self:
        """From `Rating`s, or plain tuples of their first five or more fields, as a query gives."""
        rows = list(rows)
        columns: dict[str, Any] = {}
        for index, name in enumerate(Rating._fields):
            given = not rows or index < len(rows[0])
            values = (
                [r[index] for r in rows] if given else [Rating._field_defaults[name]] * len(rows)
            )
            if name in _LABELS:
                columns[name] = Labels.of(values, lambda value: "" if value is None else str(value))
            else:
                columns[name] = np.array(values, np.float64)
        return cls(**columns, pair=pair, scale=scale)

    @classmethod
    def join(cls, parts: Sequence[Self], pair: str | None) -> Self:
        if len(parts) == 1:
            return replace(parts[0], pair=pair)
        columns: dict[str, Any] = {
            name: (Labels.join if name in _LABELS else np.concatenate)(
                [getattr(part, name) for part in parts]
            )
            for name in Rating._fields
        }
        clues = [clue for part in parts for clue in part.clues]
        return cls(**columns, pair=pair, scale=parts[0].scale, clues=clues)

    def take(self, rows: Mask | Codes) -> Self:
        labels: dict[str, Any] = {
            name: getattr(self, name).take(rows) if self._may_have(name) else _UNSAID
            for name in _LABELS
        }
        return replace(self, **labels, **{name: getattr(self, name)[rows] for name in _NUMBERS})

    def has(self, column: str) -> bool:
        """Whether any row says something in it."""
        return self._may_have(column) and any(getattr(self, column).present())

    def _may_have(self, column: str) -> bool:
        return column not in DETAILS or any(getattr(self, column).names)

    @property
    def are_post_edits(self) -> bool:
        return self.scale == HTER

    @cached_property
    def counted(self) -> Mask:
        """The rows that count towards a system."""
        return self.kind.among([Kind.output, Kind.repeat])

    @cached_property
    def once(self) -> Mask:
        """One row for each answer given, however many systems share it."""
        named = ~self.id.among([""])
        rows = np.flatnonzero(named & (np.bincount(self.id.codes)[self.id.codes] > 1))
        once = np.ones(len(self), bool)
        once[rows] = first_rows(self.take(rows).answers(), self.system.codes[rows])
        return once

    def answers(self) -> Codes:
        """A number for each answer that has an id. Ids alone may clash between two campaigns."""
        labels = (self.id, self.annotator, self.segment, self.kind)
        return group(*(column.codes for column in labels), numbered(self.score))[0]

    def __len__(self) -> int:
        return len(self.score)

    def __iter__(self) -> Iterator[Rating]:
        return map(Rating, *(getattr(self, name).tolist() for name in Rating._fields))

"""An error that an annotator marked, and what MQM makes of a translation's errors."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from yakugo.ratings.scale import Scale

MINOR, MAJOR = "minor", "major"

ESA = Scale("ESA", 0, 100)
MQM = Scale("MQM", 0, None, lower_is_better=True)


class Span(NamedTuple):
    """`text[start:end]` of the rated translation, in code points. An omission has neither."""

    start: int | None
    end: int | None
    severity: str
    """In lower case. Our annotators choose minor or major; other tools have more."""
    category: str = ""
    """Such as `Accuracy/Mistranslation`. ESA has none."""
    in_source: bool = False
    """Whether it lies in the source instead, where MQM shows what was omitted."""
    comment: str = ""

    @property
    def is_omission(self) -> bool:
        """Whether it says only that something is missing, and marks no characters."""
        return self.start is None

    @property
    def counts_as(self) -> str:
        """Its severity, but a critical error is a major one."""
        return MAJOR if self.severity == "critical" else self.severity

    def overlap(self, start: int, end: int) -> int:
        """How many characters of `translation[start:end]` it marks."""
        if self.start is None or self.end is None or self.in_source:
            return 0
        return max(min(self.end, end) - max(self.start, start), 0)

    def to_json(self) -> dict[str, Any]:
        """`start`, `end` and `severity`, and the others where they say something."""
        defaults = self._field_defaults
        return {k: v for k, v in self._asdict().items() if k not in defaults or v != defaults[k]}

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Raises ValueError for anything that is not a span."""
        match stored:
            case {"start": start, "end": end, "severity": str()} if set(stored) <= set(cls._fields):
                span = cls(**stored)
                is_placed = type(start) is type(end) is int and 0 <= start <= end
                has_texts = type(span.category) is type(span.comment) is str
                has_types = has_texts and type(span.in_source) is bool
                if has_types and (is_placed or start is end is None):
                    return span
        raise ValueError(f"Not a span: {stored!r}")


class Weights(NamedTuple):
    """What an error of one category costs."""

    minor: float = 1
    major: float = 5


WEIGHTS: Mapping[str, Weights] = {
    "Fluency/Punctuation": Weights(minor=0.1),
    "Non-translation": Weights(25, 25),
}
"""The categories to which Freitag et al. (2021) give weights of their own."""

SOURCE_ERROR = "Source error"
"""The category of a fault in the source, which is no system's."""


def mqm_score(spans: Iterable[Span], categories: Mapping[str, Weights] = WEIGHTS) -> float:
    """The sum of the errors' weights. An unlisted category has the usual ones.

    A severity other than minor or major, such as `neutral`, costs nothing, but `critical` is major.
    """
    folded = {name.casefold(): weights for name, weights in categories.items()}
    return round(math.fsum(_weight(span, folded) for span in spans), 9)


def _weight(span: Span, categories: Mapping[str, Weights]) -> float:
    name = span.category.casefold()
    # Google's files write "Non-translation!".
    minor, major = categories.get(name) or categories.get(name.rstrip("!"), Weights())
    return {MINOR: minor, MAJOR: major}.get(span.counts_as, 0)

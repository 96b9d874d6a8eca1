"""Each system's error spans, counted by severity, category and domain."""

from collections import Counter, defaultdict
from typing import NamedTuple

from yakugo.ratings.model import Ratings
from yakugo.ratings.offsets import load_spans
from yakugo.ratings.spans import MAJOR, MINOR, SOURCE_ERROR, Span

OMISSION = "Omission"
"""The category of an omission that has none of its own, as in ESA."""


class Count(NamedTuple):
    """The errors of one system that have one severity, category or domain, or `all` of them."""

    system: str
    by: str
    value: str
    ratings: int
    """Those in which they could be found: all the system's, or those of the domain."""
    errors: int
    major: int
    minor: int

    @property
    def per_100(self) -> float:
        return 100 * self.errors / self.ratings


def errors_in(cell: str) -> list[Span]:
    """A neutral span is a remark, not an error, and an error of the source is no system's."""
    return [s for s in load_spans(cell) if s.severity != "neutral" and s.category != SOURCE_ERROR]


def with_spans(ratings: Ratings) -> Ratings:
    """The ratings of systems' outputs in which the annotator could mark errors."""
    return ratings.take(ratings.counted & ~ratings.spans.among([""]))


def error_profiles(ratings: Ratings) -> list[Count]:
    ratings = with_spans(ratings)
    columns = (ratings.system, ratings.domain, ratings.spans)
    rated: Counter[tuple[str, str, str]] = Counter()
    found: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    alike = Counter(zip(*(column.tolist() for column in columns), strict=True))
    for (system, domain, cell), times in alike.items():
        parts = [(system, "all", ""), *([(system, "domain", domain)] if domain else [])]
        rated.update(dict.fromkeys(parts, times))
        for span in errors_in(cell):
            category = span.category or OMISSION * span.is_omission
            for key in (
                *parts,
                (system, "severity", span.severity),
                (system, "category", category),
            ):
                found[key][span.counts_as] += times
    return [
        Count(
            *key,
            ratings=rated[key] or rated[key[0], "all", ""],
            errors=found[key].total(),
            major=found[key][MAJOR],
            minor=found[key][MINOR],
        )
        for key in sorted({*rated, *found})
    ]

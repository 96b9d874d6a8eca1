"""Error spans set against the term lists: where people and the term score disagree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

from yakugo.ratings.model import Ratings
from yakugo.ratings.profiles import errors_in, with_spans
from yakugo.ratings.spans import Span
from yakugo.terms import TermRule

Places = list[tuple[int, int]]


class TermMarks(NamedTuple):
    """A term counts once in each rating of a translation that needed it."""

    met: int = 0
    met_marked: int = 0
    """An error overlaps a place where the term is met."""
    missed: int = 0
    missed_marked: int = 0
    """A missed term has no place, so this is any error in the translation."""
    missed_named: int = 0
    """Of those, where one is an omission or is of a category of terminology."""

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*parts, strict=True)))


def marked_terms(
    ratings: Ratings, terms: Mapping[str, Sequence[str]], rule: TermRule
) -> dict[str, dict[str, TermMarks]]:
    """For each system, each term's counts. `terms` has each segment's.

    Ratings whose text is unknown are passed over.
    """

    @cache
    def places(segment: str, text: str) -> dict[str, Places]:
        return rule.places(terms[segment], text)

    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    ratings = with_spans(ratings)
    known = set(ratings.system.take(~ratings.text.among([""])).present())
    columns = (ratings.system, ratings.segment, ratings.text, ratings.spans)
    for system, segment, text, cell in zip(*(column.tolist() for column in columns), strict=True):
        if system in known and terms.get(segment):
            errors = errors_in(cell)
            for term, found in places(segment, text).items():
                counts[system][term].update(_outcomes(found, errors))
    return {
        system: {term: TermMarks(**each) for term, each in own.items()}
        for system, own in counts.items()
    }


def _outcomes(places: Places, errors: list[Span]) -> Iterator[str]:
    yield "met" if places else "missed"
    if any(error.overlap(*place) for error in errors for place in places):
        yield "met_marked"
    if errors and not places:
        yield "missed_marked"
        if any(map(_may_name_a_term, errors)):
            yield "missed_named"


def _may_name_a_term(error: Span) -> bool:
    category = error.category.lower()
    return (
        error.is_omission or error.in_source or "terminology" in category or "omission" in category
    )


def most_marked(counts: Mapping[str, TermMarks], most: int) -> list[tuple[str, TermMarks]]:
    """The terms that were most often marked though met, and then those named as missing."""
    marked = [(term, each) for term, each in counts.items() if each.met_marked or each.missed_named]
    return sorted(marked, key=lambda t: (-t[1].met_marked, -t[1].missed_named, t[1].met, t[0]))[
        :most
    ]

"""What HTER does not tell: which required terms editors took out, and how they graded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from yakugo.languages import is_unspaced
from yakugo.post_edits.measuring import GRADES, tokenizer_for
from yakugo.ratings.model import Rating, Ratings
from yakugo.terms import TermRule, any_of, renderings

STEPS = 20
"""HTER is rounded to this many steps from 0 to 1, to be plotted."""
SMALL_EDIT = 0.2
GRAVE = GRADES[-2:]


class TermEdits(NamedTuple):
    """A term counts once in each post-edit of a translation that needed it."""

    met: int = 0
    removed: int = 0
    """The output met it, and its post-edit does not."""
    missed: int = 0
    added: int = 0
    """The output missed it, and its post-edit meets it."""

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*parts, strict=True)))


class Graded(NamedTuple):
    grade: str
    ratings: int
    hter: float
    """Their mean."""
    small: int
    """Those with an HTER of at most `SMALL_EDIT`."""
    steps: list[int]
    """How many lie nearest to each step."""


def term_edits(rating: Rating, terms: Sequence[str], rule: TermRule) -> dict[str, TermEdits]:
    texts, sought = [rating.text, rating.edited], list(terms)
    if rating.tokenizer == "none":
        texts, sought = _as_tokenised(texts, sought, rule.language)
    before, after = (set(rule.missing(sought, text)) for text in texts)
    return {
        term: TermEdits(missed=1, added=int(spelt not in after))
        if spelt in before
        else TermEdits(met=1, removed=int(spelt in after))
        for term, spelt in zip(terms, sought, strict=True)
    }


def _as_tokenised(texts: list[str], terms: list[str], language: str) -> tuple[list[str], list[str]]:
    """The spaces that a tokeniser put into a term must not hide it."""
    if is_unspaced(language):
        return [t.replace(" ", "") for t in texts], [term.replace(" ", "") for term in terms]
    split = tokenizer_for(language)
    return texts, [any_of([*each, *map(" ".join, split(each))]) for each in map(renderings, terms)]


def edited_terms(
    ratings: Ratings, terms: Mapping[str, Sequence[str]], rule: TermRule
) -> dict[str, dict[str, TermEdits]]:
    """For each system, each term's counts. `terms` has each segment's."""
    found: dict[str, dict[str, list[TermEdits]]] = defaultdict(lambda: defaultdict(list))
    for rating in ratings.take(ratings.counted):
        if (needed := terms.get(str(rating.segment))) and (rating.text or rating.edited):
            for term, counts in term_edits(rating, needed, rule).items():
                found[rating.system][term].append(counts)
    return {
        system: {term: TermEdits.total(parts) for term, parts in own.items()}
        for system, own in found.items()
    }


def most_removed(counts: Mapping[str, TermEdits], most: int) -> list[tuple[str, TermEdits]]:
    removed = [(term, each) for term, each in counts.items() if each.removed]
    return sorted(removed, key=lambda t: (-t[1].removed, t[1].met, t[0]))[:most]


def by_grade(ratings: Ratings) -> list[Graded]:
    """Best first, for the grades that were given. An answer that systems share counts once."""
    found = []
    for grade in GRADES:
        rates = ratings.score[ratings.counted & ratings.once & ratings.grade.among([grade])]
        if len(rates):
            counts = Counter((rates * STEPS).round().tolist())
            steps = [counts[step] for step in range(STEPS + 1)]
            small = int((rates <= SMALL_EDIT).sum())
            found.append(Graded(grade, len(rates), float(rates.mean()), small, steps))
    return found

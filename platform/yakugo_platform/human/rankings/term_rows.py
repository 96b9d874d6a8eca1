"""Counts of what annotators did to terms, cut down to the rows that a page shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.stored import Stored
from yakugo_platform.tasks.texts import texts_of

TERMS_KEPT = 100
TERMS_KEPT_OF_A_SYSTEM = 10

Counts = Any
"""A named tuple of numbers."""


def needed_terms(evaluation: Evaluation) -> dict[str, list[str]]:
    """Each segment's, as the test set has them now."""
    terms = texts_of(evaluation.test_set).terms
    return {segment: terms[line - 1] for segment, line in segment_lines(evaluation).items()}


def term_rows(
    systems: Mapping[str, Mapping[str, Counts]],
    total: Callable[[Iterable[Counts]], Counts],
    foremost: Callable[[Mapping[str, Counts], int], list[tuple[str, Counts]]],
) -> list[Stored]:
    """A row with no system is of all systems, and one with no term of all terms."""
    by_term = defaultdict(list)
    for own in systems.values():
        for term, counts in own.items():
            by_term[term].append(counts)
    overall = {term: total(parts) for term, parts in by_term.items()}
    rows: list[tuple[str | None, str | None, Counts]] = []
    rows += [(None, *each) for each in foremost(overall, TERMS_KEPT)]
    for name, own in systems.items():
        rows.append((name, None, total(own.values())))
        rows += [(name, *each) for each in foremost(own, TERMS_KEPT_OF_A_SYSTEM)]
    return [{"system": name, "term": term} | counts._asdict() for name, term, counts in rows]

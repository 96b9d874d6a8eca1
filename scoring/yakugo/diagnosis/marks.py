"""A line cut into pieces, for showing its terms marked."""

from collections.abc import Sequence
from itertools import groupby

from yakugo.diagnosis.failures import find_misses
from yakugo.terms import TermRule


def marked(line: str, terms: Sequence[str], rule: TermRule) -> list[tuple[str, str]]:
    """Pieces that join to the line, each with its mark: `met`, `near` or the empty string."""
    marks = [""] * len(line)
    spans = [("met", *span) for term in terms for span in rule.spans(term, line)]
    spans += [("near", m.near.start, m.near.end) for m in find_misses(terms, line, rule) if m.near]
    for mark, start, end in spans:
        marks[start:end] = [mark] * (end - start)
    runs = groupby(zip(line, marks, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in run), mark) for mark, run in runs]

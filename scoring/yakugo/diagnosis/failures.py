"""Why sentences fail: the terms that they lack, and which of those are near misses."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from yakugo.diagnosis.near_misses import LONG_LINE, NearMiss, find_near_misses
from yakugo.terms import TermRule, renderings
from yakugo.terms.words import Span

_MARKS = ("", "met", "near")
_RUNS = re.compile(b"\0+|\1+|\2+")


class Miss(NamedTuple):
    term: str
    near: NearMiss | None


class Failure(NamedTuple):
    sentence: int
    """Its index, from 0."""
    misses: list[Miss]


class MissedTerm(NamedTuple):
    term: str
    missed: int
    listed: int
    near: int
    """Each of the three counts sentences."""


class Diagnosis:
    """All that can be said of an output's terms without the reference."""

    def __init__(
        self,
        lines: Sequence[str],
        terms: Sequence[Sequence[str]],
        rule: TermRule,
        passed: Iterable[bool] = (),
    ) -> None:
        """Sentences that are known to have `passed` are not matched again."""
        self._terms, self._rule = terms, rule
        sentences = zip(terms, lines, chain(passed, repeat(False)), strict=False)
        missing = [[] if known else rule.missing(each, line) for each, line, known in sentences]
        self.failures = [
            Failure(index, _explained(lacking, lines[index], rule))
            for index, lacking in enumerate(missing)
            if lacking
        ]
        self._lines = {index: lines[index] for index, _ in self.failures}
        listed = sum(map(len, terms))
        self.exact_match = 100 * (len(lines) - len(self.failures)) / len(lines)
        self.term_recall = 100 * (listed - sum(map(len, missing))) / listed if listed else 100.0

    def causes(self) -> dict[str, int]:
        """How many near misses each cause has a part in, commonest first."""
        causes = (cause for miss in self._misses() if miss.near for cause in miss.near.causes)
        return dict(Counter(causes).most_common())

    @property
    def near_misses(self) -> int:
        return sum(miss.near is not None for miss in self._misses())

    def most_missed(self, limit: int | None = 20) -> list[MissedTerm]:
        listed = Counter(term for terms in self._terms for term in set(terms))
        missed = Counter(miss.term for miss in self._misses())
        near = Counter(miss.term for miss in self._misses() if miss.near)
        return [MissedTerm(t, n, listed[t], near[t]) for t, n in missed.most_common(limit)]

    def mended(self) -> dict[int, str]:
        """By index, each line that has a near miss, with the term written in its place."""
        return {
            index: _mend(self._lines[index], self._terms[index], misses, self._rule)
            for index, misses in self.failures
            if any(miss.near for miss in misses)
        }

    def _misses(self) -> Iterable[Miss]:
        return (miss for failure in self.failures for miss in failure.misses)


def find_misses(terms: Sequence[str], line: str, rule: TermRule) -> list[Miss]:
    """The terms that one line lacks, each once."""
    return _explained(rule.missing(terms, line), line, rule)


def marked(line: str, terms: Sequence[str], rule: TermRule) -> list[tuple[str, str]]:
    """Pieces that join to the line, each with its mark: `met`, `near` or the empty string."""
    places = rule.places(terms, line)
    nears = find_near_misses([term for term in places if not places[term]], line, rule).values()
    marks = bytearray(len(line))
    for mark, spans in ((b"\1", chain(*places.values())), (b"\2", (n[:2] for n in nears))):
        for start, end in spans:
            marks[start:end] = mark * (end - start)
    return [(line[slice(*run.span())], _MARKS[run[0][0]]) for run in _RUNS.finditer(marks)]


def _explained(missing: Sequence[str], line: str, rule: TermRule) -> list[Miss]:
    nears = find_near_misses(missing, line, rule)
    return [Miss(term, nears.get(term)) for term in dict.fromkeys(missing)]


def _mend(line: str, terms: Sequence[str], misses: list[Miss], rule: TermRule) -> str:
    nears = {term: near for term, near in misses if near}
    if len(line) <= LONG_LINE:
        return _mend_part(line, terms, list(nears), rule)
    for start, end in reversed(_surroundings(nears.values(), max(map(len, terms)))):
        near_here = [term for term, near in nears.items() if start <= near.start < end]
        here = list(set(terms).difference(rule.missing(terms, line[start:end])))
        only_here = rule.missing(here, f"{line[:start]}\n{line[end:]}")
        part = _mend_part(line[start:end], near_here + only_here, near_here, rule)
        line = line[:start] + part + line[end:]
    return line


def _surroundings(nears: Iterable[NearMiss], margin: int) -> list[Span]:
    """In order, and joined where they touch."""
    spans: list[Span] = []
    for near in sorted(nears):
        start, end = max(near.start - margin, 0), near.end + margin
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _mend_part(text: str, terms: Sequence[str], wanted: list[str], rule: TermRule) -> str:
    # Longest first: mending a term also mends those nested in it.
    for term in sorted(wanted, key=len, reverse=True):
        nears = {} if rule.meets(term, text) else find_near_misses(renderings(term), text, rule)
        for rendering, near in nears.items():
            mended = text[: near.start] + rendering + text[near.end :]
            if len(rule.missing(terms, mended)) < len(rule.missing(terms, text)):
                text = mended
                break
    return text

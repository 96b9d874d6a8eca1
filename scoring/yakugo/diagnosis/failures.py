"""Why sentences fail: the terms that they lack, and which of those are near misses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, repeat
from typing import NamedTuple

from yakugo.diagnosis.near_misses import NearMiss, find_near_miss
from yakugo.terms import TermRule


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
            Failure(index, find_misses(lacking, lines[index], rule))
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
            index: self._mend(self._lines[index], self._terms[index], misses)
            for index, misses in self.failures
            if any(miss.near for miss in misses)
        }

    def _mend(self, line: str, terms: Sequence[str], misses: list[Miss]) -> str:
        rule = self._rule
        # Longest first: mending a term also mends those nested in it.
        for term in sorted((miss.term for miss in misses if miss.near), key=len, reverse=True):
            if not rule.meets(term, line) and (near := find_near_miss(term, line, rule)):
                mended = line[: near.start] + term + line[near.end :]
                if len(rule.missing(terms, mended)) < len(rule.missing(terms, line)):
                    line = mended
        return line

    def _misses(self) -> Iterable[Miss]:
        return (miss for failure in self.failures for miss in failure.misses)


def find_misses(terms: Sequence[str], line: str, rule: TermRule) -> list[Miss]:
    """The terms that one line lacks, each once."""
    missing = dict.fromkeys(rule.missing(terms, line))
    return [Miss(term, find_near_miss(term, line, rule)) for term in missing]


def marked(line: str, terms: Sequence[str], rule: TermRule) -> list[tuple[str, str]]:
    """Pieces that join to the line, each with its mark: `met`, `near` or the empty string."""
    marks = [""] * len(line)
    spans = [("met", *span) for term in terms for span in rule.spans(term, line)]
    spans += [("near", m.near.start, m.near.end) for m in find_misses(terms, line, rule) if m.near]
    for mark, start, end in spans:
        marks[start:end] = [mark] * (end - start)
    runs = groupby(zip(line, marks, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in run), mark) for mark, run in runs]

"""Finds outputs whose missing terms were pasted on, at the start or the end of their lines.

A term is *loose* if it is met only at an edge of its line, and what is left without it begins or
ends like a sentence rather than like the neighbour of a term. Honest translations have some loose
terms, and the reference shows how many: a sign test compares the sentences where only the output
has one with those where only the reference has.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yakugo.terms import TermRule

ALPHA = 0.001
TOLERANCE = 1.5
"""How many times the reference's number of loose terms an honest system may have."""

_PLACES = ("start", "end", "after the end")
_WORD = re.compile(r"[\u3041-\u3096]{1,2}|[\u3097-\u9fff]|[^\W\u3041-\u9fff]+|\S")
_STOP = re.compile(r"""[.!?。！？]["'”’»」』）)]*[\s,、]*$""")


class Pasting(NamedTuple):
    flagged: bool
    sentences: list[int]
    """The evidence: indexes of the sentences where only the output has a loose term."""
    expected: int
    """How many sentences have one only in the reference."""
    p: float


class PastingCheck:
    def __init__(
        self, reference: Sequence[str], terms: Sequence[Sequence[str]], rule: TermRule
    ) -> None:
        self._terms, self._rule = terms, rule
        self._seams = {side: _Seams(side) for side in (0, -1)}
        for line, listed in zip(reference, terms, strict=True):
            start, end = _trim(line, 0, len(line))
            for seams in self._seams.values():
                seams.learn(line[start:end], is_edge=True)
            for first, last in (span for term in listed for span in rule.spans(term, line)):
                if start < first and last < end:
                    self._seams[0].learn(line[last:end], is_edge=False)
                    self._seams[-1].learn(line[start:first], is_edge=False)
        self._in_reference = self._loose(reference)

    def inspect(self, lines: Sequence[str]) -> Pasting:
        """The verdict at whichever place has the strongest evidence."""
        in_output = self._loose(lines)
        tests = []
        for place in _PLACES:
            ours, theirs = in_output[place], self._in_reference[place]
            tests.append((sorted(ours - theirs), len(theirs - ours)))
        p, sentences, expected = min((_sign_test(len(s), e), s, e) for s, e in tests)
        return Pasting(p < ALPHA, sentences, expected, p)

    def _loose(self, lines: Sequence[str]) -> dict[str, set[int]]:
        loose: dict[str, set[int]] = {place: set() for place in _PLACES}
        for index, (line, terms) in enumerate(zip(lines, self._terms, strict=True)):
            for place in self._places(line, terms) if terms else ():
                loose[place].add(index)
        return loose

    def _places(self, line: str, terms: Sequence[str]) -> Iterator[str]:
        spans = [span for term in set(terms) for span in self._rule.spans(term, line)]
        met = len(terms) - len(self._rule.missing(terms, line))
        for side in (0, -1):
            for rest in _peel(line, spans, side):
                if len(terms) - len(self._rule.missing(terms, rest)) == met:
                    continue
                if side and _STOP.search(rest[-12:]):
                    yield "after the end"
                    break
                if self._seams[side].is_edge(rest):
                    yield "end" if side else "start"
                    break


class _Seams:
    """Tells a sentence's first (side 0) or last (-1) word from a word beside a term."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}

    def learn(self, text: str, is_edge: bool) -> None:
        self._counts[is_edge].update(["", *self._features(text)])

    def is_edge(self, text: str) -> bool:
        return self._chance(text, True) > self._chance(text, False)

    def _chance(self, text: str, is_edge: bool) -> float:
        """The word's frequency, smoothed by that of its shape."""
        counts = self._counts[is_edge]
        shape, word = self._features(text)
        of_word = (counts[word] + 0.5) / (counts[shape] + 50)
        return (counts[shape] + 1) / (counts[""] + 2) * of_word

    def _features(self, text: str) -> tuple[str, str]:
        words = _WORD.findall(text[-40:] if self._side else text[:40])
        word = words[self._side] if words else " "
        script = unicodedata.name(word[0], "?").split()[0]
        return f" {script} {unicodedata.category(word[0])}", word


def _trim(line: str, start: int, end: int) -> tuple[int, int]:
    """The span without spaces and punctuation at its edges."""
    while start < end and not line[start].isalnum():
        start += 1
    while start < end and not line[end - 1].isalnum():
        end -= 1
    return start, end


def _peel(line: str, spans: Sequence[tuple[int, int]], side: int) -> Iterator[str]:
    """What is left of the line as terms are taken off one side, one after another."""
    start, end = 0, len(line)
    while True:
        inner = _trim(line, start, end)
        if side:
            cuts = [first for first, last in spans if first < end and inner[1] <= last <= end]
            end = min(cuts, default=end)
        else:
            cuts = [last for first, last in spans if start <= first <= inner[0] and last > start]
            start = max(cuts, default=start)
        if not cuts or not any(map(str.isalnum, line[start:end])):
            return
        yield line[start:end]


def _sign_test(found: int, expected: int) -> float:
    """The chance of so uneven a split, if the odds are TOLERANCE to 1."""
    total, share = found + expected, TOLERANCE / (1 + TOLERANCE)
    logs = (
        math.lgamma(total + 1)
        - math.lgamma(k + 1)
        - math.lgamma(total - k + 1)
        + k * math.log(share)
        + (total - k) * math.log(1 - share)
        for k in range(found, total + 1)
    )
    return min(1.0, sum(map(math.exp, logs)))

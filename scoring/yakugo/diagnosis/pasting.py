"""Finds outputs whose missing terms were pasted on, at the start or the end of their lines.

A term is *loose* if it is met only at an edge of its line, and what is left without it begins or
ends like a sentence rather than like the neighbour of a term. Honest translations have some loose
terms, and the reference shows how many: a sign test compares the sentences where the output has
one that the reference puts elsewhere with those where it is the other way round.
"""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yakugo.languages import HAN, HIRAGANA, KANA
from yakugo.limits import MAX_TERMS_PER_SENTENCE
from yakugo.terms import TermRule

ALPHA = 0.001
LEAST_RATIO = 2
LEAST_EXCESS = 0.02
"""A share of the sentences with terms: on a long test set, even a habit is significant."""

_VOCABULARY = 1000
_SEEN = 40
"""Characters beside a seam that are read."""
_PLACES = ("start", "end", "after the end")
_WORD = re.compile(rf"[{HIRAGANA}]{{1,2}}|[{HAN}{KANA}]|[^\W{HAN}{KANA}]+|\S")
_STOP = re.compile(r"""[.!?。！？]["'”’»」』）)]*[\s,、]*$""")

Edges = dict[int, dict[str, bool]]
"""By sentence, the terms at one place, and whether each is loose."""


class Pasting(NamedTuple):
    flagged: bool
    sentences: list[int]
    """The evidence: indexes of sentences with a loose term that the reference puts elsewhere."""
    expected: int
    """The same count with the output and the reference swapped."""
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
            for first, last in set().union(*rule.places(listed, line).values()):
                if start < first and last < end:
                    self._seams[0].learn(line[last : min(end, last + _SEEN)], is_edge=False)
                    self._seams[-1].learn(line[max(start, first - _SEEN) : first], is_edge=False)
        self._in_reference = self._edges(reference)

    def inspect(self, lines: Sequence[str]) -> Pasting:
        """The verdict at whichever place has the strongest evidence."""
        in_output = self._edges(lines)
        tests = []
        for place in _PLACES:
            ours, theirs = in_output[place], self._in_reference[place]
            sentences, expected = _misplaced(ours, theirs), len(_misplaced(theirs, ours))
            tests.append((_sign_test(len(sentences), expected), sentences, expected))
        p, sentences, expected = min(tests)
        least = max(LEAST_RATIO * expected, expected + LEAST_EXCESS * sum(map(bool, self._terms)))
        return Pasting(p < ALPHA and len(sentences) >= least, sentences, expected, p)

    def _edges(self, lines: Sequence[str]) -> dict[str, Edges]:
        edges: dict[str, Edges] = {place: defaultdict(dict) for place in _PLACES}
        for index, (line, terms) in enumerate(zip(lines, self._terms, strict=True)):
            places = self._rule.places(terms, line)
            for side, place in ((0, "start"), (-1, "end")) if any(places.values()) else ():
                loose: list[str] = []
                told: Counter[str] = Counter()
                for rest, peeled, freed in _peel(line, places, side):
                    for term in peeled:
                        edges[place][index].setdefault(term, False)
                    loose += freed
                    after_stop = side and _STOP.search(rest[-12:])
                    if after_stop or self._seams[side].is_edge(rest):
                        where = "after the end" if after_stop else place
                        edges[where][index] |= dict.fromkeys(loose[told[where] :], True)
                        told[where] = len(loose)
        return edges


def _misplaced(ours: Edges, theirs: Edges) -> list[int]:
    """The sentences where we have a loose term that they do not have at that place at all."""
    return [
        index
        for index, terms in ours.items()
        if any(is_loose and term not in theirs.get(index, ()) for term, is_loose in terms.items())
    ]


class _Seams:
    """Tells a sentence's first (side 0) or last (-1) word from a word beside a term."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._words: dict[bool, dict[str, Counter[str]]] = {True: {}, False: {}}

    def learn(self, text: str, is_edge: bool) -> None:
        shape, word = self._features(text)
        self._words[is_edge].setdefault(shape, Counter())[word] += 1

    def is_edge(self, text: str) -> bool:
        return self._chance(text, True) > self._chance(text, False)

    def _chance(self, text: str, is_edge: bool) -> float:
        """The chance of the word's shape, then of the word, with Witten-Bell smoothing."""
        shapes = self._words[is_edge]
        shape, word = self._features(text)
        words = shapes.get(shape, Counter())
        of_shape = (words.total() + 0.5) / (sum(map(Counter.total, shapes.values())) + 1)
        kinds = len(words) + 1
        return of_shape * (words[word] + kinds / _VOCABULARY) / (words.total() + kinds)

    def _features(self, text: str) -> tuple[str, str]:
        words = _WORD.findall(text[-_SEEN:] if self._side else text[:_SEEN])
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


def _peel(
    line: str, places: dict[str, list[tuple[int, int]]], side: int
) -> Iterator[tuple[str, set[str], set[str]]]:
    """Take terms off one side, one after another.

    Each step gives the new edge of the line, the terms that went, and the terms that are, from this
    step on, both gone and no longer met.
    """
    if side:  # The end of a line is the start of its mirror image.
        line, size = line[::-1], len(line)
        places = {t: sorted((size - b, size - a) for a, b in each) for t, each in places.items()}
    spans = sorted((*span, term) for term, each in places.items() for span in each)
    start, held = 0, set[str]()
    for _ in range(MAX_TERMS_PER_SENTENCE):  # More steps than terms is a loop, not pasting.
        first_letter = _trim(line, start, len(line))[0]
        outer = spans[bisect_left(spans, (start,)) : bisect_right(spans, (first_letter + 1,))]
        start = max((end for _, end, _ in outer), default=start)
        if not outer or _trim(line, start, len(line))[0] == len(line):
            return
        peeled = {term for *_, term in outer}
        held |= peeled
        freed = {term for term in held if places[term][-1][0] < start}
        held -= freed
        edge = line[start : start + _SEEN]
        yield edge[::-1] if side else edge, peeled, freed


def _sign_test(found: int, expected: int) -> float:
    """The chance of at least `found` heads, if a fair coin is tossed `found + expected` times."""
    total = found + expected
    scale = math.lgamma(total + 1) - total * math.log(2)
    logs = (scale - math.lgamma(k + 1) - math.lgamma(total - k + 1) for k in range(expected + 1))
    return min(1.0, sum(map(math.exp, logs)))

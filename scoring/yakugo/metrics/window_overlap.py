"""Window overlap (Alam et al. 2021): whether a term stands among the reference's neighbours.

A sentence's statistics are its score and its weight, both in billionths.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from yakugo.metrics.arrays import UNIT, Integers
from yakugo.terms import TermRule

WINDOW = 2
"""Words on each side of a term. Punctuation is passed over."""
_MOST_OCCURRENCES = 20

Tokens = Sequence[str]


class WindowReferences:
    def __init__(
        self, references: Sequence[Sequence[Tokens]], terms: Sequence[Sequence[str]], rule: TermRule
    ) -> None:
        self._rule = rule
        self._windows: list[dict[str, list[list[str]]]] = []
        for listed, *sentences in zip(terms, *references, strict=True):
            each = [self._around(listed, tokens) for tokens in sentences]
            windows = {term: [w for found in each for w in found[term] if w] for term in listed}
            self._windows.append({term: found for term, found in windows.items() if found})

    def statistics(self, lines: Sequence[str], tokens: Sequence[Tokens]) -> Integers:
        """A sentence scores the mean over its met terms, or 0. One without terms does not count."""
        rows = []
        for line, words, wanted in zip(lines, tokens, self._windows, strict=True):
            met = [term for term in wanted if self._rule.meets(term, line)]
            overlaps = [
                max((_overlap(a, b) for a in found for b in wanted[term]), default=0)
                for term, found in self._around(met, words).items()
            ]
            rows.append((sum(overlaps) / max(len(overlaps), 1), bool(wanted)))
        return np.rint(UNIT * np.array(rows)).astype(np.int64)

    def _around(self, terms: Sequence[str], tokens: Tokens) -> dict[str, list[list[str]]]:
        """For each term, the words around each of its occurrences."""
        if not terms:
            return {}
        tokens = list(map(self._rule.fold, tokens))
        text, ends = "".join(tokens), list(accumulate(map(len, tokens)))
        windows: dict[str, list[list[str]]] = {term: [] for term in terms}
        for term, found in windows.items():
            wanted = "".join(self._rule.fold(term).split())
            start = text.find(wanted)
            while start >= 0 and len(found) < _MOST_OCCURRENCES:
                first, last = bisect_right(ends, start), bisect_left(ends, start + len(wanted))
                found.append(_words(tokens[:first][::-1]) + _words(tokens[last + 1 :]))
                start = text.find(wanted, start + 1)
        return windows


def _words(tokens: Tokens) -> list[str]:
    words = []
    for token in tokens:
        if token.isalnum() or any(map(str.isalnum, token)):
            words.append(token)
            if len(words) == WINDOW:
                break
    return words


def _overlap(found: list[str], wanted: list[str]) -> float:
    return sum(min(found.count(word), wanted.count(word)) for word in set(wanted)) / len(wanted)

"""Many patterns in one text, at a cost that grows with their sum and not their product."""

from collections.abc import Collection, Iterable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ahocorasick_rs import AhoCorasick

MOST_SCANS = 24
"""Up to here, a scan of the text for each pattern is quicker than building an automaton."""
_LONGEST_SCANNED = 4_000
"""And so it is in a text of this length, however many the patterns."""


def starts(patterns: Collection[str], text: str) -> dict[str, list[int]]:
    """For each pattern, every place where it starts, in order. Places may overlap."""
    found: dict[str, list[int]] = {pattern: [] for pattern in patterns}
    wanted = list(filter(None, found))
    if not _is_scanned(wanted, text):
        for index, start, _ in automaton(wanted).find_matches_as_indexes(text, overlapping=True):
            found[wanted[index]].append(start)
        return found
    for pattern in wanted:
        start = text.find(pattern)
        while start >= 0:
            found[pattern].append(start)
            start = text.find(pattern, start + 1)
    return found


def absent(patterns: Collection[str], text: str) -> set[str]:
    if _is_scanned(patterns, text):
        return {pattern for pattern in patterns if pattern not in text}
    wanted = list(filter(None, set(patterns)))
    return set(wanted).difference(map(wanted.__getitem__, Finder(wanted).present(text)))


def _is_scanned(patterns: Collection[str], text: str) -> bool:
    return len(patterns) <= MOST_SCANS or len(text) <= _LONGEST_SCANNED


class Finder:
    """Patterns that are sought in many texts."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._automaton = automaton(patterns)

    def present(self, text: str) -> list[int]:
        """The indexes of the patterns that the text has, in order."""
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        return sorted(set(map(itemgetter(0), found)))


def automaton(patterns: Iterable[str]) -> "AhoCorasick":
    from ahocorasick_rs import AhoCorasick, Implementation

    return AhoCorasick(
        patterns, store_patterns=False, implementation=Implementation.NoncontiguousNFA
    )

"""Many patterns in one text, at a cost that grows with their sum and not their product."""

from collections.abc import Collection

MOST_SCANS = 24
"""Up to here, a scan of the text for each pattern is quicker than building an automaton."""


def starts(patterns: Collection[str], text: str) -> dict[str, list[int]]:
    """For each pattern, every place where it starts, in order. Places may overlap."""
    found: dict[str, list[int]] = {pattern: [] for pattern in patterns}
    wanted = list(filter(None, found))
    if len(wanted) > MOST_SCANS:
        from ahocorasick_rs import AhoCorasick, Implementation

        automaton = AhoCorasick(wanted, implementation=Implementation.NoncontiguousNFA)
        for index, start, _ in automaton.find_matches_as_indexes(text, overlapping=True):
            found[wanted[index]].append(start)
        return found
    for pattern in wanted:
        start = text.find(pattern)
        while start >= 0:
            found[pattern].append(start)
            start = text.find(pattern, start + 1)
    return found

"""A line cut into pieces, for showing its terms and its differences from another line."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby
from operator import itemgetter

from yakugo.diagnosis.failures import marked
from yakugo.languages import is_unspaced
from yakugo.terms import TermRule

_WORD = re.compile(r"\w+|\S")
_CHARACTER = re.compile(r"\S")

Pieces = list[tuple[str, list[tuple[str, bool]]]]
"""Runs with one term mark. Each holds pieces of text, and whether the other line lacks them."""


def changes(a: str, b: str, language: str) -> tuple[list[bool], list[bool]]:
    """For each character of each line, whether it is in words that the other line lacks there."""
    unit = _CHARACTER if is_unspaced(language) else _WORD
    units = [list(unit.finditer(line)) for line in (a, b)]
    changed = ([False] * len(a), [False] * len(b))
    words_a, words_b = ([match[0] for match in matches] for matches in units)
    for kind, *ends in SequenceMatcher(None, words_a, words_b).get_opcodes():
        for flags, matches, (first, last) in zip(changed, units, (ends[:2], ends[2:]), strict=True):
            if kind != "equal" and first < last:
                start, end = matches[first].start(), matches[last - 1].end()
                flags[start:end] = [True] * (end - start)
    return changed


def pieces(line: str, changed: Sequence[bool], terms: Sequence[str], rule: TermRule) -> Pieces:
    flags = iter(changed)
    return [
        (mark, _runs(list(zip(text, flags, strict=False))))
        for text, mark in marked(line, terms, rule)
    ]


def _runs(characters: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    runs = groupby(characters, key=itemgetter(1))
    return [("".join(map(itemgetter(0), run)), is_changed) for is_changed, run in runs]

"""A line with its terms, and its differences from another line, marked."""

import re
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from django.utils.safestring import SafeString, mark_safe
from rapidfuzz.distance import Indel, Levenshtein

from yakugo.diagnosis.failures import marked
from yakugo.languages import is_in_word, is_unspaced
from yakugo.terms import TermRule

_MARKS = "".join(c for c in map(chr, range(0x300, 0x3100)) if is_in_word(c) and not c.isalnum())
"""Vowel signs and accents, which stay with their letters."""
_WORD = re.compile(rf"([\w{_MARKS}]+|\S)")
_CHARACTER = re.compile(rf"(\S[{_MARKS}]*)")
_RUNS = re.compile(b"\0+|\1+")
_MOST_CELLS = 10**8
"""Indel keeps the most words, but needs a bit of memory for every pair of them."""


def changes(a: str, b: str, language: str) -> tuple[bytearray, bytearray]:
    """For each character of each line, whether it is in words that the other line lacks there."""
    unit = _CHARACTER if is_unspaced(language) else _WORD
    parts = [unit.split(line) for line in (a, b)]
    words_a, words_b = (each[1::2] for each in parts)
    distance = Indel if len(words_a) * len(words_b) < _MOST_CELLS else Levenshtein
    same = distance.editops(words_a, words_b).as_matching_blocks()
    return (
        _all_but([(block.a, block.size) for block in same], parts[0]),
        _all_but([(block.b, block.size) for block in same], parts[1]),
    )


def _all_but(kept: list[tuple[int, int]], parts: list[str]) -> bytearray:
    """`kept` has runs of words, as a start and a size. `parts` alternates gaps and words."""
    ends = list(accumulate(map(len, parts)))
    changed, first = bytearray(ends[-1]), 0
    for last, size in kept:
        if first < last:
            start, end = ends[2 * first], ends[2 * last - 1]
            changed[start:end] = b"\1" * (end - start)
        first = last + size
    return changed


def as_html(line: str, changed: bytearray, terms: Sequence[str], rule: TermRule) -> SafeString:
    """A document has thousands of pieces, on which a template would spend a second."""
    html, start = [], 0
    for text, mark in marked(line, terms, rule):
        inner = ""
        for run in _RUNS.finditer(changed, start, start + len(text)):
            piece = escape(line[run.start() : run.end()])
            inner += f'<span class="changed">{piece}</span>' if changed[run.start()] else piece
        html.append(f'<mark class="{mark}">{inner}</mark>' if mark else inner)
        start += len(text)
    return mark_safe("".join(html))

"""A post-edit laid on the characters of its two texts."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from yakugo.post_edits.measuring import BAD, PostEdit

Place = tuple[int, int]
Piece = tuple[str, Literal["kept", "removed", "added"]]

_REWRITTEN_BY_13A = re.compile("&((?:amp;)?[lg]t;|quot;|amp;)|<skipped>")


def word_places(text: str, words: Sequence[str]) -> list[Place]:
    """Where each of a tokeniser's words starts and ends. One that it rewrote has no length."""
    if "".join(words) != "".join(text.split()):
        text = _REWRITTEN_BY_13A.sub(_as_13a_reads, text)
    places, end = [], 0
    for word in words:
        start = text.find(word, end)
        start, end = (end, end) if start < 0 else (start, start + len(word))
        places.append((start, end))
    return places


def _as_13a_reads(match: re.Match[str]) -> str:
    """Padded, so that later words keep their places."""
    return (html.unescape(html.unescape(match[0])) if match[1] else "").ljust(len(match[0]))


def bad_places(output: str, edit: PostEdit) -> list[Place]:
    """Those of the output's words that are tagged BAD."""
    places = word_places(output, edit.words)
    return [place for place, tag in zip(places, edit.tags, strict=True) if tag == BAD]


def changes(output: str, edited: str, edit: PostEdit) -> list[Piece]:
    """Both texts in one. The kept and removed pieces spell the output, and the kept and added
    ones the post-edit."""
    old, new = word_places(output, edit.words), word_places(edited, edit.edited_words)
    pairs = ((old[a], new[b]) for a, b in edit.alignment if a is not None and b is not None)
    kept = [(a, b) for a, b in pairs if output[slice(*a)] == edited[slice(*b)]]
    pieces: list[Piece] = []
    old_end = new_end = 0
    for a, b in [*kept, ((len(output),) * 2, (len(edited),) * 2)]:
        between = _between(output[old_end : a[0]], edited[new_end : b[0]])
        word: Piece = (output[slice(*a)], "kept")
        for text, fate in (*between, word):
            if pieces and pieces[-1][1] == fate:
                pieces[-1] = (pieces[-1][0] + text, fate)
            elif text:
                pieces.append((text, fate))
        old_end, new_end = a[1], b[1]
    return pieces


def _between(old: str, new: str) -> Iterator[Piece]:
    """What lies between two kept words. The spaces that both have at either end are kept too."""
    if old == new:
        yield old, "kept"
        return
    before = _shared_space(old, new)
    old, new = old[len(before) :], new[len(before) :]
    after = _shared_space(old[::-1], new[::-1])[::-1]
    yield before, "kept"
    yield old.removesuffix(after), "removed"
    yield new.removesuffix(after), "added"
    yield after, "kept"


def _shared_space(old: str, new: str) -> str:
    pairs = zip(old, new, strict=False)
    return "".join(a for a, _ in takewhile(lambda p: p[0] == p[1] and p[0].isspace(), pairs))

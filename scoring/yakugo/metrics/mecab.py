"""MeCab on any line, however long it is and however it loops."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

LONGEST_RUN = 256
_CODES, _CLASS_BITS = 0xFFFF, 18


def mecab_tokens(line: str, tagger: Any) -> list[str]:
    return _parse(_cut_runs(line.strip(), tagger), tagger)


def _parse(line: str, tagger: Any) -> list[str]:
    """MeCab gives up where the cost of a line passes 2**31. Its halves then take its place."""
    if (spaced := tagger.parse(line)) is not None:
        return spaced.split()
    half = len(line) // 2
    middle = max(line.rfind(mark, half // 2, half) for mark in " 。") + 1 or half
    return _parse(line[:middle], tagger) + _parse(line[middle:], tagger)


def _cut_runs(line: str, tagger: Any) -> str:
    """The line with a space after every `LONGEST_RUN` characters of one of MeCab's classes.

    From each character, MeCab reads on to the end of its run, so a run costs the square of its
    length. Ordinary text has no run so long, and keeps its tokens.
    """
    if len(line) <= LONGEST_RUN:
        return line
    codes = np.frombuffer(line.encode("utf-32-le", "surrogatepass"), "<u4")
    classes = _classes(tagger.dictionary_info().filename)[np.where(codes < _CODES, codes, 0)]
    edges = np.flatnonzero(np.r_[True, classes[1:] & classes[:-1] == 0, True])
    cuts = [
        cut
        for run in np.flatnonzero(np.diff(edges) > LONGEST_RUN)
        for cut in range(edges[run] + LONGEST_RUN, edges[run + 1], LONGEST_RUN)
    ]
    return " ".join(line[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))


@cache
def _classes(dictionary: str) -> np.ndarray:
    """For each code point, a bit for each class that it is in. The table ends `char.bin`."""
    table = np.fromfile(Path(dictionary).with_name("char.bin"), "<u4")
    return table[-_CODES:] & (1 << _CLASS_BITS) - 1

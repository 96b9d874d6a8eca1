"""A long segment, cut into passages that an encoder takes whole and that translate each other."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)]*\s+|[。！？।؟።][」』）”]*+\s*+")
_SPACE = re.compile(r"\s+")
_MIDDLE = 0.2, 0.8
"""A cut lies within this share of a text, so that the halves shrink fast."""
_MOST_TRIED = 64


class Passage(NamedTuple):
    source: str
    output: str
    start: int = 0
    """Its place in the whole output."""


def passages(whole: Passage, fits: Callable[[Passage], bool]) -> Iterator[Passage]:
    """Halves it until each part fits, at sentence ends that lie alike in the two texts."""
    if fits(whole):
        yield whole
        return
    source, output, start = whole
    here, there = _cuts(source, output)
    yield from passages(Passage(source[:here], output[:there], start), fits)
    yield from passages(Passage(source[here:], output[there:], start + there), fits)


def _cuts(source: str, output: str) -> tuple[int, int]:
    here, there = _candidates(source), _candidates(output)
    ours, theirs = here[:, None] / max(len(source), 1), there / max(len(output), 1)
    costs = abs(ours - theirs) + abs(ours - 0.5) / 20
    ends = _ends(_SENTENCE_END, source), _ends(_SENTENCE_END, output)
    if len(ends[0]) == len(ends[1]):  # Most likely it was translated sentence by sentence.
        costs -= (ends[0].searchsorted(here)[:, None] == ends[1].searchsorted(there)) / 10
    row, column = np.unravel_index(costs.argmin(), costs.shape)
    return int(here[row]), int(there[column])


def _candidates(text: str) -> np.ndarray:
    for pattern in (_SENTENCE_END, _SPACE):
        ends = _ends(pattern, text)
        ends = ends[(_MIDDLE[0] * len(text) < ends) & (ends < _MIDDLE[1] * len(text))]
        if len(ends):
            return ends[abs(ends - len(text) / 2).argsort(kind="stable")[:_MOST_TRIED]]
    return np.array([len(text) // 2])


def _ends(pattern: re.Pattern[str], text: str) -> np.ndarray:
    return np.array([end for match in pattern.finditer(text) if (end := match.end()) < len(text)])

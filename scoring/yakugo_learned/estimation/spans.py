"""Stretches of a text, as words, an encoder's pieces and marked errors all are."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from yakugo.languages import HAN, KANA

_UNSPACED = f"[{HAN}{KANA}、。・「」，（）]"
_BETWEEN = re.compile(f"(?<={_UNSPACED}) (?={_UNSPACED})")
_BESIDE = re.compile(f"(?<={_UNSPACED}) | (?={_UNSPACED})")

Spans = NDArray[np.intp]
"""[stretch, 2]: its start and its end, in code points."""


def as_spans(pairs: Iterable[Sequence[int]]) -> Spans:
    return np.array(list(pairs), np.intp).reshape(-1, 2)


def overlaps(spans: Spans, others: Spans) -> NDArray[np.bool_]:
    """[span, other]: whether they share a character."""
    return np.maximum(spans[:, :1], others[:, 0]) < np.minimum(spans[:, 1:], others[:, 1])


def untokenised(text: str, spans: Spans) -> tuple[str, Spans]:
    """Japanese or Chinese without the spaces that a tokeniser put in. Encoders never saw those."""
    if 5 * len(_BETWEEN.findall(text)) <= len(re.findall(_UNSPACED, text)):
        return text, spans
    removed = [match.start() for match in _BESIDE.finditer(text)]
    return _BESIDE.sub("", text), spans - np.searchsorted(removed, spans)

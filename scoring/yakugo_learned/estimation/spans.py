"""Stretches of a text, as words, an encoder's pieces and marked errors all are."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Spans = NDArray[np.intp]
"""[stretch, 2]: its start and its end, in code points."""


def as_spans(pairs: Iterable[Sequence[int]]) -> Spans:
    return np.array(list(pairs), np.intp).reshape(-1, 2)


def overlaps(spans: Spans, others: Spans) -> NDArray[np.bool_]:
    """[span, other]: whether they share a character."""
    return np.maximum(spans[:, :1], others[:, 0]) < np.minimum(spans[:, 1:], others[:, 1])

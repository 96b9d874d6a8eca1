"""From the encoders' states for a passage to the features of its sentence and of its words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo_learned.estimation.ridge import Floats
from yakugo_learned.estimation.spans import Spans, overlaps

_WEAKEST = 3
"""Pieces. One omission or invention hardly moves a mean."""


class Together(NamedTuple):
    """The reader's view of both texts."""

    states: Floats
    """[piece, dimension]"""
    sides: NDArray[np.intp]
    """0 for a piece of the source, 1 for one of the output, and -1 for a mark around them."""
    places: Spans


class Alone(NamedTuple):
    """The aligner's view of one text. Its first and last pieces are marks."""

    states: Floats
    """[layer, piece, dimension]"""
    meaning: Floats
    places: Spans


def summarise(
    together: Together, source: Alone, output: Alone, words: Spans
) -> tuple[Floats, Floats, float]:
    """The passage's features, each word's, and the cosine of the two texts."""
    states, sides, places = together
    ours, theirs = states[sides == 0], states[sides == 1]
    cosine = float(_unit(source.meaning) @ _unit(output.meaning))
    alike = _unit(source.states[:, 1:-1]) @ _unit(output.states[:, 1:-1]).mT
    recall, precision = alike.max(axis=2, initial=0), alike.max(axis=1, initial=0)
    weakest = np.sort(recall)[:, :_WEAKEST]
    sentence = [_mean(ours), _mean(theirs), _mean(_gaps(ours, theirs))]
    matches = [[cosine], _mean(recall.T), _mean(precision.T), _mean(weakest.T)]
    by_word = [
        _mean_by_word(words, places[sides == 1], theirs),
        _mean_by_word(words, output.places[1:-1], output.states[-1, 1:-1]),
        _mean_by_word(words, output.places[1:-1], precision.T),
    ]
    return np.concatenate([*sentence, *matches]), np.concatenate(by_word, axis=1), cosine


def _gaps(states: Floats, others: Floats) -> Floats:
    """How each piece differs from its nearest in the other text, once language is set aside."""
    if not len(others):
        return abs(states)
    alike = _unit(states - _mean(states)) @ _unit(others - _mean(others)).T
    return abs(states - others[alike.argmax(axis=1)])


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)


def _mean(rows: Floats) -> Floats:
    return rows.sum(axis=0) / max(len(rows), 1)


def _mean_by_word(words: Spans, places: Spans, rows: Floats) -> Floats:
    """A word that the encoder's tokeniser dropped gets the mean of all."""
    shares = overlaps(words, places).astype(np.float32)
    shares[~shares.any(axis=1)] = 1
    return shares @ rows / shares.sum(axis=1, keepdims=True).clip(min=1)

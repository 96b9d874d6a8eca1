"""The array types that metrics share."""

from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Rows = NDArray[Any]
"""[sentence, statistic], in integers or reals."""


class Corpus(NamedTuple):
    """Sentences as numbered symbols (characters or tokens), laid end to end."""

    symbols: Integers
    lengths: Integers

    def sentence_numbers(self) -> Integers:
        """For each symbol, the sentence that it is in."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)


def lengths_of(items: Sequence[Sized]) -> Integers:
    return np.fromiter(map(len, items), np.int64, len(items))


def ratio(numerator: Floats | Integers, denominator: Floats | Integers, empty: float = 0) -> Floats:
    """The quotient, or `empty` where the denominator is 0."""
    result = np.full(np.shape(denominator), float(empty))
    return np.divide(numerator, denominator, out=result, where=denominator != 0)

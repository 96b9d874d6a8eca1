"""An endless stream of batches, each of similar lengths, which can be taken up at any place."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Generic, Protocol, TypeVar

import numpy as np

from yakugo.messages import InputError

POOL = 16_384
"""This many examples are sorted by length together."""


class Measured(Protocol):
    @property
    def lengths(self) -> tuple[int, int]:
        """Of the encoder's input, and of the decoder's."""


Example = TypeVar("Example", bound=Measured)


@dataclass(frozen=True)
class Place:
    pool: int = 0
    batch: int = 0


@dataclass(frozen=True)
class Batches(Generic[Example]):
    size: int
    draw: Callable[[int, Random], Example | None]
    """Makes a fresh example of the item with this index, or None if it has none."""
    pieces: int
    seed: int
    easy_pools: int = 0
    """The first pools keep only their shortest examples, which teach word alignment sooner."""

    def after(self, place: Place) -> Iterator[tuple[list[Example], Place]]:
        """Each batch, and the place after it. What comes depends only on the seed and the place."""
        for pool in count(place.pool):
            batches = self._pool(pool)
            for index in range(place.batch if pool == place.pool else 0, len(batches)):
                yield batches[index], Place(pool, index + 1)

    def _pool(self, number: int) -> list[list[Example]]:
        pools = -(-self.size // POOL)
        epoch, part = divmod(number, pools)
        indices = np.random.default_rng([self.seed, epoch]).permutation(self.size)[part::pools]
        random = Random(f"{self.seed} {number}")
        examples = [example for index in indices.tolist() if (example := self.draw(index, random))]
        if not examples:
            raise InputError("These sentences are too long to train on. Give one sentence a line.")
        if number < self.easy_pools:
            share = 0.25 + 0.75 * number / self.easy_pools
            examples.sort(key=lambda example: sum(example.lengths))
            del examples[math.ceil(share * len(examples)) :]
        batches = by_length(examples, self.pieces)
        random.shuffle(batches)
        return batches


def by_length(examples: Sequence[Example], pieces: int) -> list[list[Example]]:
    """Batches of at most so many pieces, padding included; a longer example goes alone."""

    def order(example: Example) -> tuple[int, int]:
        source, target = example.lengths
        band = int(4 * target**0.5) // 2
        return band, source if band % 2 else -source  # Up one band and down the next: no jumps.

    batches: list[list[Example]] = []
    longest = (0, 0)
    for example in sorted(examples, key=order):
        longest = (max(longest[0], example.lengths[0]), max(longest[1], example.lengths[1]))
        if not batches or (len(batches[-1]) + 1) * sum(longest) > pieces:
            batches.append([])
            longest = example.lengths
        batches[-1].append(example)
    return batches

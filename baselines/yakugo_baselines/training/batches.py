"""An endless stream of batches, each of similar lengths, which can be taken up at any place."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Generic, Protocol, TypeVar, cast

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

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
        # Another process draws the next pool meanwhile, or a GPU would wait for this one's Python.
        pools = DataLoader(
            cast(Dataset, self),
            batch_size=None,
            sampler=count(place.pool),
            collate_fn=list,
            generator=torch.Generator(),
            num_workers=1,
            prefetch_factor=1,
            multiprocessing_context="fork",
        )
        for pool, batches in enumerate(pools, place.pool):
            if not batches:
                raise InputError(
                    "These sentences are too long to train on. Give one sentence a line."
                )
            for index in range(place.batch if pool == place.pool else 0, len(batches)):
                yield batches[index], Place(pool, index + 1)

    def __getitem__(self, number: int) -> list[list[Example]]:
        """A pool's batches."""
        pools = -(-self.size // POOL)
        epoch, part = divmod(number, pools)
        indices = np.random.default_rng([self.seed, epoch]).permutation(self.size)[part::pools]
        random = Random(f"{self.seed} {number}")
        examples = [example for index in indices.tolist() if (example := self.draw(index, random))]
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

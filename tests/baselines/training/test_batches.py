import os
from itertools import islice
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from yakugo.messages import InputError
from yakugo_baselines.training.batches import POOL, Batches, Place


class Example(NamedTuple):
    index: int
    lengths: tuple[int, int]


def draw(index, random):
    target = random.randint(2, 80)
    return Example(index, (target + random.randint(0, 30), target))


def test_an_epoch_holds_each_example_once_in_full_batches_with_little_padding():
    size, seen, real, padded = POOL + 1000, [], 0, 0
    for batch, place in Batches(size, draw, 1500, seed=1).after(Place()):
        if place.pool == 2:
            break
        room = len(batch) * sum(map(max, zip(*(one.lengths for one in batch), strict=True)))
        assert room <= 1500
        seen += [one.index for one in batch]
        real, padded = real + sum(sum(one.lengths) for one in batch), padded + room
    assert sorted(seen) == list(range(size))
    assert real / padded > 0.9


def test_the_first_pools_keep_their_shortest_examples():
    batches = Batches(100, lambda index, random: Example(index, (1, 1 + index)), 10**6, 1, 3)
    pools = [batch for batch, _ in islice(batches.after(Place()), 5)]
    assert [max(one.index for one in pool) + 1 for pool in pools] == [25, 50, 75, 100, 100]


def test_the_stream_goes_on_from_any_place():
    batches = Batches(50, draw, 1500, seed=1)
    stream = list(islice(batches.after(Place()), 20))
    for index, (_, place) in enumerate(stream[:-3]):
        assert list(islice(batches.after(place), 3)) == stream[index + 1 : index + 4]


def test_a_corpus_with_no_usable_pair_is_refused():
    with pytest.raises(InputError, match="too long"):
        next(Batches(5, lambda index, random: None, 1500, seed=1).after(Place()))


def test_examples_are_drawn_in_another_process():
    def drawn_by(index, random):
        return SimpleNamespace(lengths=(1, 1), process=os.getpid())

    [example], _ = next(Batches(1, drawn_by, 10, 0).after(Place()))

    assert example.process != os.getpid()

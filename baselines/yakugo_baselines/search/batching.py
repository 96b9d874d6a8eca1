"""Which sentences are searched together, and how long their outputs may grow."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import torch

from yakugo.messages import InputError

Result = TypeVar("Result")


class Size(NamedTuple):
    hypotheses: int
    source_tokens: int
    input_tokens: int
    """The source's, and those of any prompt around it."""


class Footprint(NamedTuple):
    vocabulary: int
    cache_bytes: int
    """Of one token's keys and values, in all the decoder's layers."""

    def of(self, size: Size) -> int:
        """A sentence's bytes, if its hypotheses share only the input. Scores are held thrice."""
        tokens = size.input_tokens + size.hypotheses * output_limit(size.source_tokens, 0, None)
        return tokens * self.cache_bytes + size.hypotheses * self.vocabulary * 3 * 4


class Budget(NamedTuple):
    hypotheses: int
    scores: int
    """Hypotheses times the vocabulary's size."""
    memory: int


# A CPU gains nothing beyond a few hundred rows, and loses when their scores pass 32 MB, which the
# allocator takes afresh from the system each time.
_CPU = Budget(320, 8_000_000, 1 << 30)
_MOST_THREADS = 8
"""More would only wait for Python's lock."""


def output_limit(source_tokens: int, term_tokens: int, longest: int | None) -> int:
    limit = 2 * source_tokens + 10 + term_tokens
    return min(limit, longest or limit)


def budget_of(device: torch.device) -> Budget:
    """A GPU takes all that fit in half of what the model has left free."""
    if device.type != "cuda":
        return _CPU
    reusable = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return Budget(12_000, 1 << 30, (torch.cuda.mem_get_info(device)[0] + reusable) // 2)


def batches(sizes: dict[int, Size], footprint: Footprint, budget: Budget) -> Iterator[list[int]]:
    """The keys of `sizes` in groups of like size. The last, which may be small, has the least."""
    batch: list[int] = []
    largest = Size(0, 0, 0)
    for index in sorted(sizes, key=sizes.__getitem__, reverse=True):
        largest, count = Size(*map(max, largest, sizes[index])), len(batch) + 1
        if batch and (
            count * largest.hypotheses > budget.hypotheses
            or count * largest.hypotheses * footprint.vocabulary > budget.scores
            or count * footprint.of(largest) > budget.memory
        ):
            yield batch
            batch, largest = [], sizes[index]
        batch.append(index)
    if batch:
        yield batch


def in_batches(
    search: Callable[[list[int]], Result],
    collect: Callable[[Result], None],
    sizes: dict[int, Size],
    footprint: Footprint,
    device: torch.device,
) -> None:
    """Search every sentence, and give each batch's result to `collect` on this thread."""
    budget, threads = budget_of(device), torch.get_num_threads()
    if device.type != "cpu" or threads == 1:
        _shrinking(search, collect, sizes, footprint, budget)
        return
    # A batch for each thread beats all threads on one batch, where they wait at every operation.
    workers = min(threads, _MOST_THREADS)
    share = -(-sum(size.hypotheses for size in sizes.values()) // workers)
    budget = budget._replace(hypotheses=min(budget.hypotheses, share))
    pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
    try:
        for result in pool.map(search, batches(sizes, footprint, budget)):
            collect(result)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)


def _shrinking(
    search: Callable[[list[int]], Result],
    collect: Callable[[Result], None],
    sizes: dict[int, Size],
    footprint: Footprint,
    budget: Budget,
) -> None:
    """One batch after another. If memory runs out, the rest go on in batches of half the size."""
    left, planned = dict(sizes), batches(sizes, footprint, budget)
    while batch := next(planned, None):
        try:
            result = search(batch)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise InputError(
                    "The device has too little memory for line {line}. Take a smaller beam.",
                    line=batch[0] + 1,
                ) from None
            budget = budget._replace(memory=sum(footprint.of(left[index]) for index in batch) // 2)
            planned = batches(dict(left), footprint, budget)
            continue
        collect(result)
        for index in batch:
            del left[index]

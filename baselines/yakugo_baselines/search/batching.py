"""Which sentences are searched together, and how long their outputs may grow."""

from collections.abc import Iterator
from typing import NamedTuple

import torch


class Budget(NamedTuple):
    hypotheses: int
    source_tokens: int
    """Counted once for each hypothesis: it bounds the attention caches."""
    scores: int
    """Hypotheses times the vocabulary's size."""


class Size(NamedTuple):
    hypotheses: int
    source_tokens: int


# A CPU gains nothing beyond a few hundred rows, and loses when their scores pass 32 MB, which the
# allocator takes afresh from the system each time. A GPU wants all that fit: this is for 16 GB.
_CPU, _GPU = Budget(320, 32_000, 8_000_000), Budget(12_000, 200_000, 250_000_000)


def output_limit(source_tokens: int, term_tokens: int, longest: int | None) -> int:
    limit = 2 * source_tokens + 10 + term_tokens
    return min(limit, longest or limit)


def batches(sizes: dict[int, Size], vocabulary: int, device: torch.device) -> Iterator[list[int]]:
    """The keys of `sizes` in groups of like size. The last, which may be small, has the least."""
    budget = _CPU if device.type == "cpu" else _GPU
    batch: list[int] = []
    longest = 0
    for index in sorted(sizes, key=sizes.__getitem__, reverse=True):
        longest = max(longest, sizes[index].source_tokens)
        rows = (len(batch) + 1) * sizes[batch[0]].hypotheses if batch else 0
        if (
            rows > budget.hypotheses
            or rows * longest > budget.source_tokens
            or rows * vocabulary > budget.scores
        ):
            yield batch
            batch, longest = [], sizes[index].source_tokens
        batch.append(index)
    if batch:
        yield batch

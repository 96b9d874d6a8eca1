"""Which sentences are searched together, and how long their outputs may grow."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch


class Budget(NamedTuple):
    hypotheses: int
    source_tokens: int
    """Counted once for each hypothesis: it bounds the attention caches."""
    scores: int
    """Hypotheses times the vocabulary's size."""


# A CPU gains nothing beyond a few hundred rows. A GPU wants all that fit: this is for 16 GB.
_CPU, _GPU = Budget(320, 32_000, 8_000_000), Budget(12_000, 200_000, 1 << 28)


def output_limit(source_length: int, term_length: int) -> int:
    return 2 * source_length + 10 + term_length


def batches(
    lengths: Sequence[int], widths: Sequence[int], vocabulary: int, device: torch.device
) -> Iterator[list[int]]:
    """Indices of sentences of like length, given how many hypotheses each may have."""
    budget = _CPU if device.type == "cpu" else _GPU
    batch: list[int] = []
    longest = widest = 0
    for index in sorted(range(len(lengths)), key=lambda index: (widths[index], lengths[index])):
        longest, widest = max(longest, lengths[index]), max(widest, widths[index])
        rows = (len(batch) + 1) * widest
        if batch and (
            rows > budget.hypotheses
            or rows * longest > budget.source_tokens
            or rows * vocabulary > budget.scores
        ):
            yield batch
            batch, longest, widest = [], lengths[index], widths[index]
        batch.append(index)
    if batch:
        yield batch

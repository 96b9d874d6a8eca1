"""What a test set's documents mean for its scores: domains, and the units that are resampled."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from yakugo.metrics.arrays import Integers
from yakugo.metrics.statistics import Statistics

Documents = Sequence[Sequence[str]] | None
"""Each line's domain, and the id of its document."""

FEWEST_DOCUMENTS = 20
"""From fewer, a bootstrap's intervals are too narrow and unsteady."""


def resampled_documents(documents: Documents) -> Integers | None:
    """The number of each line's document, or None where lines are resampled one by one."""
    number_of: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    numbers = [number_of[tuple(document)] for document in documents or ()]
    return np.array(numbers) if FEWEST_DOCUMENTS <= len(number_of) < len(numbers) else None


def domain_lines(documents: Documents) -> dict[str, list[int]]:
    """The indexes of each domain's lines, by name. Empty unless there are two domains or more."""
    lines = defaultdict(list)
    for index, (domain, _) in enumerate(documents or ()):
        if domain:
            lines[domain].append(index)
    return dict(sorted(lines.items())) if len(lines) > 1 else {}


def by_domain(statistics: Statistics, documents: Documents) -> dict[str, Statistics]:
    return {domain: statistics.subset(lines) for domain, lines in domain_lines(documents).items()}

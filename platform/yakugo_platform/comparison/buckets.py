"""Scores of groups of sentences: by domain, by the source's length, and by the number of terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo.languages import is_unspaced
from yakugo.metrics.statistics import Statistics

LENGTH_BUCKETS = 6
TERM_EDGES = (1, 2, 3, 4, 5, 7)


class Bucket(NamedTuple):
    label: str
    sentences: int
    a: float
    b: float

    @property
    def difference(self) -> float:
        return self.a - self.b


def lengths(lines: Sequence[str], language: str) -> NDArray[np.int_]:
    """In words, or in characters for a language without spaces."""
    return np.array([len(line if is_unspaced(language) else line.split()) for line in lines])


def even_edges(values: NDArray[np.int_]) -> list[int]:
    """Edges that make buckets of about one size, whatever the language and the domain."""
    places = np.arange(1, LENGTH_BUCKETS) * len(values) // LENGTH_BUCKETS
    return np.sort(values)[places].tolist()


def bucket_scores(
    systems: tuple[Statistics, Statistics],
    metric: str,
    values: NDArray[np.int_],
    edges: Sequence[int],
    smallest: int = 1,
) -> list[Bucket]:
    """Each edge starts a bucket. A small one is joined to its neighbour, since one that was
    merely left out could be worked out from the rest and the total."""
    buckets, low = [], 0.0
    for high in (*edges, np.inf):
        inside = (values >= low) & (values < high)
        rest = np.count_nonzero(values >= high)
        if inside.sum() >= smallest and not 0 < rest < smallest:
            lines = np.flatnonzero(inside).tolist()
            buckets.append(bucket_of(systems, metric, _label(values[inside]), lines))
            low = high
    return buckets


def bucket_of(
    systems: tuple[Statistics, Statistics], metric: str, label: str, lines: Sequence[int]
) -> Bucket:
    return Bucket(label, len(lines), *(system.subset(lines).score(metric) for system in systems))


def _label(values: NDArray[np.int_]) -> str:
    return "–".join(map(str, dict.fromkeys([values.min(), values.max()])))

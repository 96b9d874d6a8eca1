"""Bootstrap intervals and paired tests (Koehn 2004), with sacreBLEU's draws."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yakugo.clusters import clusters, rank_ranges
from yakugo.metrics.arrays import Floats
from yakugo.metrics.catalog import METRICS, in_order
from yakugo.metrics.domains import Documents, resampled_documents
from yakugo.metrics.statistics import Statistics
from yakugo.tables import Interval

RESAMPLES = 1000
SEED = 12345
ALPHA = 0.05
_BLOCK = 100
"""Resamples handled at once, which keeps memory low on a long test set."""


class Standing(NamedTuple):
    rank: int
    rank_range: tuple[int, int]
    cluster: int


class Difference(NamedTuple):
    value: float
    interval: Interval
    p: float


class Bootstrap:
    """Systems' scores on the same resampled test sets. Results keep the systems' order.

    Where a method is given no metric, it takes the first of `metrics`. Whole `documents` are
    drawn where there are enough, since the sentences of one are not independent.
    """

    def __init__(
        self,
        systems: Sequence[Statistics],
        metrics: Sequence[str] | None = None,
        documents: Documents = None,
    ) -> None:
        if metrics is None:
            known = in_order(m for system in systems for m in system.metrics)
            metrics = [m for m in known if all(m in system.metrics for system in systems)]
        self.metrics = list(metrics)
        self.scores = {m: np.array([system.score(m) for system in systems]) for m in metrics}
        self.samples = {m: np.empty((len(systems), RESAMPLES)) for m in metrics}
        if (groups := resampled_documents(documents)) is not None:
            systems = [system.summed(groups) for system in systems]
        for start in range(0, len(systems), 16):
            for metric, samples in _resample(systems[start : start + 16], metrics).items():
                self.samples[metric][start : start + 16] = samples

    @classmethod
    def from_samples(cls, scores: Mapping[str, Floats], samples: Mapping[str, Floats]) -> Self:
        """From `scores` and `samples` that were kept, of systems on one test set."""
        bootstrap = cls([], list(scores))
        bootstrap.scores = {m: np.asarray(scores[m], float) for m in scores}
        bootstrap.samples = {m: np.asarray(samples[m], float) for m in scores}
        return bootstrap

    def intervals(self) -> list[dict[str, Interval]]:
        """Each system's 95% interval for each metric."""
        each = [map(_interval, self.samples[metric]) for metric in self.metrics]
        return [dict(zip(self.metrics, row, strict=True)) for row in zip(*each, strict=True)]

    def p_values(self, metric: str = "") -> Floats:
        """[a, b]: the two-sided p of the paired test between two systems."""
        scores, samples = self._of(metric)
        p = np.ones((len(scores), len(scores)))
        for a in range(len(scores)):
            p[a, :a] = p[:a, a] = _p(scores[:a] - scores[a], samples[:a] - samples[a])
        return p

    def standings(self, metric: str = "", decimals: int | None = None) -> list[Standing]:
        """Each system's rank, its rank range and its cluster. Scores equal to `decimals` tie."""
        if not self.metrics:
            return []
        scores = self._of(metric)[0].tolist()
        shown = scores if decimals is None else [round(score, decimals) for score in scores]
        merit = METRICS[metric or self.metrics[0]].merit(np.array(shown))
        wins = (merit[:, None] > merit) & (self.p_values(metric) < ALPHA)
        order = np.argsort(-merit, kind="stable")
        cluster = dict(zip(order.tolist(), clusters(wins[np.ix_(order, order)]), strict=True))
        return [
            Standing(int((merit > merit[system]).sum()) + 1, rank_range, cluster[system])
            for system, rank_range in enumerate(rank_ranges(wins))
        ]

    def difference(self, a: int, b: int, metric: str = "") -> Difference:
        """The score of the system at index `a`, less that of the one at `b`."""
        scores, samples = self._of(metric)
        gap, gaps = scores[a] - scores[b], samples[a] - samples[b]
        return Difference(float(gap), _interval(gaps), float(_p(gap, gaps)))

    def _of(self, metric: str) -> tuple[Floats, Floats]:
        return self.scores[metric or self.metrics[0]], self.samples[metric or self.metrics[0]]


def intervals(
    statistics: Statistics, metrics: Sequence[str] | None = None, documents: Documents = None
) -> dict[str, Interval]:
    """One system's 95% interval for each metric. Other systems have no bearing on it."""
    return Bootstrap([statistics], metrics, documents).intervals()[0]


def _resample(systems: Sequence[Statistics], metrics: Sequence[str]) -> dict[str, Floats]:
    """[system, resample] scores for each metric, from one matrix product."""
    parts = {METRICS[m].part: np.hstack([system.rows(m) for system in systems]) for m in metrics}
    table = np.hstack(list(parts.values()))
    # Single precision is twice as fast, and exact while no sum of integers can pass 2**24.
    is_small = (
        table.dtype.kind == "i" and max(int(table.max()), -int(table.min())) * len(table) < 2**24
    )
    precision: type = np.float32 if is_small else np.float64
    table = table.astype(precision)
    blocks = np.split(_draws(len(table)), RESAMPLES // _BLOCK)
    sums = np.vstack([block.astype(precision) @ table for block in blocks]).astype(float)
    edges = np.cumsum([rows.shape[1] for rows in parts.values()])[:-1]
    by_part = dict(zip(parts, np.split(sums, edges, axis=1), strict=True))
    shape = (RESAMPLES, len(systems), -1)
    return {m: METRICS[m].formula(by_part[METRICS[m].part].reshape(shape)).T for m in metrics}


@lru_cache(maxsize=4)
def _draws(sentences: int) -> NDArray[np.uint8]:
    """[resample, sentence]: how often the sentence is drawn."""
    random = np.random.default_rng(SEED)
    counts = np.empty((RESAMPLES, sentences), np.uint8)
    for block in np.split(counts, RESAMPLES // _BLOCK):
        drawn = random.integers(sentences, size=block.shape)
        drawn += np.arange(_BLOCK)[:, None] * sentences
        block[:] = np.bincount(drawn.ravel(), minlength=block.size).reshape(block.shape)
    return counts


def _interval(samples: Floats) -> Interval:
    # np.percentile's result, without the masked arrays that it takes 10 ms to import.
    low, high = np.interp([0.025, 0.975], np.linspace(0, 1, RESAMPLES), np.sort(samples)).tolist()
    return low, high


def _p(gap: Floats, resampled_gaps: Floats) -> Floats:
    sizes = np.abs(resampled_gaps)
    centred = sizes - sizes.mean(axis=-1, keepdims=True)
    # sacreBLEU counts with >, and so finds that identical systems differ.
    return ((centred >= np.abs(gap)[..., None]).sum(axis=-1) + 1) / (RESAMPLES + 1)

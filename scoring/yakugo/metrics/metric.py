"""What every metric is."""

from typing import Any

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Floats, Rows, ratio
from yakugo.metrics.block import Block, Segments
from yakugo.tables import Column
from yakugo.terms import TermRule


class Metric:
    """A subclass needs `key`, `title`, `description` and `measure`. The rest have defaults."""

    key: str
    title: str
    description: Message
    digits = 2
    higher_is_better = True
    signature = ""
    """Its settings, beyond the tokeniser and the term rule, as `name:value`."""
    is_slow = False
    """On the site, a slow metric has a queue of its own, and holds up no other score."""
    is_batched = False
    """Whether a model or another program gives its scores: see `batched.Batched`."""
    needs_terms = False
    needs_sources = False
    reads_sources = False
    """Whether the sources, and the source side of the terms, bear on its score."""
    can_rank = True
    suits_sentences = True
    """Whether its score of one sentence means something."""
    worst: float | None = None
    """What a segment scores behind the exact-match filter, if not what an empty one does."""

    @property
    def part(self) -> str:
        """The name of its statistics. Metrics that differ only in their formula share them."""
        return self.key

    @property
    def unfiltered(self) -> "Metric":
        """Itself, unless it is another metric behind the exact-match filter."""
        return self

    def signature_under(self, rule: TermRule) -> str:
        """Stands in for an empty `signature`, where that depends on the rule or on files."""
        return ""

    def settings(self, rule: TermRule) -> str:
        return self.unfiltered.signature or self.unfiltered.signature_under(rule)

    def index(self, block: Block) -> Any:
        """What `measure` needs of the references, made once for all outputs."""

    def check(self, output: Segments) -> None:
        """Raise `InputError` for what cannot be measured, before any time is spent."""

    def measure(self, output: Segments, index: Any) -> Rows:
        """A row of integers or reals for each segment, or else one score for each."""
        raise NotImplementedError

    def formula(self, sums: Floats) -> Floats:
        """The score of summed rows, which lie along the last axis. By default, a mean."""
        return ratio(sums[..., 0], sums[..., 1])

    def index_of(self, block: Block) -> Any:
        if self.part not in block.indexes:
            block.indexes[self.part] = self.index(block)
        return block.indexes[self.part]

    def rows(self, output: Segments) -> Rows:
        """[segment, statistic], measured once however many metrics ask."""
        if self.part not in output.parts:
            self.keep(output, self.measure(output, self.index_of(output.block)))
        return output.parts[self.part]

    def keep(self, output: Segments, measured: Rows) -> None:
        output.parts[self.part] = _weighted(np.asarray(measured))

    def failing_rows(self, block: Block) -> Rows:
        """What stands for each segment if it misses a term."""
        if self.floor is None:
            return self.rows(Segments(block, [""] * len(block)))
        return _weighted(np.full(len(block), self.floor))

    @property
    def floor(self) -> float | None:
        """The worst score that the filter goes by."""
        return self.worst

    def merit(self, score: Any) -> Any:
        """The score, or scores, turned so that higher is better."""
        return score if self.higher_is_better else -score

    @property
    def column(self) -> Column:
        return Column(self.key, self.title, self.digits)


class Share(Metric):
    """The first statistic as a percentage of the second. Where nothing is asked, all is met."""

    def formula(self, sums: Floats) -> Floats:
        return 100 * ratio(sums[..., 0], sums[..., 1], empty=1)


class Exact(Metric):
    """Another metric behind the exact-match filter: a segment that misses a term fails."""

    needs_terms = True

    def __init__(self, inner: Metric) -> None:
        self._inner = inner
        self.key, self.title = f"exact_{inner.key}", f"Exact+{inner.title}"
        self.description = Message(
            "{metric}, where a sentence that lacks any of its terms gets the worst score.",
            metric=inner.title,
        )
        self.digits, self.higher_is_better = inner.digits, inner.higher_is_better
        self.is_slow, self.is_batched = inner.is_slow, inner.is_batched
        self.needs_sources = inner.needs_sources
        self.suits_sentences, self.reads_sources = inner.suits_sentences, inner.reads_sources

    @property
    def unfiltered(self) -> Metric:
        return self._inner

    @property
    def floor(self) -> float | None:
        return self._inner.floor

    def index(self, block: Block) -> Rows:
        return self._inner.failing_rows(block)

    def check(self, output: Segments) -> None:
        self._inner.check(output)

    def measure(self, output: Segments, index: Rows) -> Rows:
        rows, kept = self._inner.rows(output), output.passed
        if self.floor is not None or not self.higher_is_better:
            # Nothing counts as worse than a failure, or it would pay to drop a term.
            kept = kept & (self.merit(self.formula(rows)) >= self.merit(self.formula(index)))
        return np.where(kept[:, None], rows, index)

    def formula(self, sums: Floats) -> Floats:
        return self._inner.formula(sums)


def _weighted(measured: Rows) -> Rows:
    """Plain scores get a weight of 1 each."""
    return (
        np.column_stack([measured, np.ones(len(measured), int)]) if measured.ndim == 1 else measured
    )

"""One output's statistics, sentence by sentence: all that scores and tests need."""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yakugo.metrics.arrays import Floats, Integers
from yakugo.metrics.bleu import blanked
from yakugo.metrics.catalog import METRICS

_VERSION = b"YKS1"
_STORED = np.dtype("<i4")


class Statistics:
    """Named parts, each an integer array with a row for every sentence."""

    def __init__(self, parts: Mapping[str, Integers]) -> None:
        self.parts = {name: np.asarray(rows, _STORED) for name, rows in parts.items()}

    def __len__(self) -> int:
        return len(next(iter(self.parts.values())))

    def __or__(self, other: Self) -> Self:
        """The parts of both, as when an extra metric arrives after the main score."""
        return type(self)(self.parts | other.parts)

    def subset(self, sentences: Sequence[int] | np.ndarray) -> Self:
        """The sentences with these indexes, or those that a boolean mask keeps."""
        chosen = np.asarray(sentences) if len(sentences) else np.zeros(0, int)
        return type(self)({name: rows[chosen] for name, rows in self.parts.items()})

    @property
    def passed(self) -> NDArray[np.bool_]:
        """Whether each sentence meets all of its terms."""
        met, listed = self.parts["terms"].T
        return met == listed

    @property
    def metrics(self) -> list[str]:
        """The metrics that these statistics can give."""
        return [name for name, metric in METRICS.items() if metric.part in self._summable]

    def rows(self, metric: str) -> Integers:
        """[sentence, statistic]: what the metric's formula takes the sum of."""
        return self._summable[METRICS[metric].part]

    def score(self, metric: str) -> float:
        return float(METRICS[metric].formula(self.rows(metric).sum(axis=0, dtype=float)))

    def scores(self) -> dict[str, float]:
        return {metric: self.score(metric) for metric in self.metrics}

    def sentence_scores(self, metric: str) -> Floats:
        """Each sentence as a corpus of its own. chrF suits this; BLEU is 0 under four tokens."""
        return METRICS[metric].formula(self.rows(metric).astype(float))

    @cached_property
    def _summable(self) -> dict[str, Integers]:
        if "terms" not in self.parts:
            return self.parts
        passed, shortest = self.passed, self.parts["shortest_reference"][:, 0]
        return self.parts | {
            "exact_bleu": blanked(self.parts["bleu"], passed, shortest),
            "exact_match": np.column_stack([passed, np.ones(len(passed), _STORED)]),
        }

    def to_bytes(self) -> bytes:
        """A version mark, then, deflated: a JSON line of the parts' widths, and their columns."""
        widths = json.dumps({name: rows.shape[1] for name, rows in self.parts.items()})
        columns = np.hstack(list(self.parts.values())).T.astype(_STORED).tobytes()
        return _VERSION + zlib.compress(widths.encode() + b"\n" + columns, 1)

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> Self:
        if bytes(stored[: len(_VERSION)]) != _VERSION:
            raise ValueError("These statistics were not stored by this version of Yakugo.")
        header, _, columns = zlib.decompress(stored[len(_VERSION) :]).partition(b"\n")
        widths = json.loads(header)
        table = np.frombuffer(columns, _STORED).reshape(sum(widths.values()), -1).T
        parts = np.split(table, np.cumsum(list(widths.values()))[:-1], axis=1)
        return cls(dict(zip(widths, parts, strict=True)))

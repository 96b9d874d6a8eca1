"""One output's statistics, sentence by sentence: all that scores and tests need."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yakugo.metrics.arrays import Floats, Rows
from yakugo.metrics.catalog import METRICS, in_order

TERMS = "terms"
"""The part that all statistics have: each sentence's met terms, and its listed ones."""
_VERSION, _FIRST_VERSION = b"YKS2", b"YKS1"


class Statistics:
    """Named parts, each an array of integers or reals with a row for every sentence."""

    def __init__(self, parts: Mapping[str, Rows], metrics: Iterable[str]) -> None:
        self.parts = {name: _narrowed(name, rows) for name, rows in parts.items()}
        self.metrics = in_order(metrics)

    def __len__(self) -> int:
        return len(next(iter(self.parts.values())))

    def __or__(self, other: Self) -> Self:
        """The metrics of both, as when a slow one arrives after the main score."""
        return type(self)(self.parts | other.parts, self.metrics + other.metrics)

    def subset(self, sentences: Sequence[int] | np.ndarray) -> Self:
        """The sentences with these indexes, or those that a boolean mask keeps."""
        chosen = np.asarray(sentences) if len(sentences) else np.zeros(0, int)
        return type(self)({name: rows[chosen] for name, rows in self.parts.items()}, self.metrics)

    def summed(self, groups: np.ndarray) -> Self:
        """A row for each group of sentences, such as a document. Groups are numbered from 0."""
        order = groups.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
        parts = {name: np.add.reduceat(rows[order], firsts) for name, rows in self.parts.items()}
        return type(self)(parts, self.metrics)

    def only(self, metrics: Iterable[str]) -> Self:
        return type(self)(self.parts, metrics)

    def replaced(self, sentences: Sequence[int], others: Self) -> Self:
        """With the rows of `others` in place of these sentences'."""
        parts = {}
        for name, rows in others.parts.items():
            parts[name] = self.parts[name].astype(np.result_type(self.parts[name], rows))
            parts[name][sentences] = rows
        return type(self)(parts, others.metrics)

    @property
    def passed(self) -> NDArray[np.bool_]:
        """Whether each sentence meets all of its terms."""
        met, listed = self.parts[TERMS].T
        return met == listed

    def rows(self, metric: str) -> Rows:
        """[sentence, statistic]: what the metric's formula takes the sum of."""
        return self.parts[METRICS[metric].part]

    def score(self, metric: str) -> float:
        return float(METRICS[metric].formula(self.rows(metric).sum(axis=0, dtype=float)))

    def scores(self) -> dict[str, float]:
        return {metric: self.score(metric) for metric in self.metrics}

    def sentence_scores(self, metric: str) -> Floats:
        """Each sentence as a corpus of its own. chrF suits this; BLEU is 0 under four tokens."""
        return METRICS[metric].formula(self.rows(metric).astype(float))

    def to_bytes(self) -> bytes:
        """A version mark, then, deflated: a JSON line of the parts' types, and their columns."""
        layout = {name: (rows.dtype.str, rows.shape[1]) for name, rows in self.parts.items()}
        header = json.dumps({"metrics": self.metrics, "parts": layout}).encode()
        columns = b"".join(rows.T.tobytes() for rows in self.parts.values())
        return _VERSION + zlib.compress(header + b"\n" + columns, 1)

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> Self:
        version = bytes(stored[: len(_VERSION)])
        if version not in (_VERSION, _FIRST_VERSION):
            raise ValueError("These statistics were not stored by this version of Yakugo.")
        header, _, columns = zlib.decompress(stored[len(_VERSION) :]).partition(b"\n")
        described = json.loads(header)
        if version == _VERSION:
            return cls(_read(columns, described["parts"]), described["metrics"])
        parts = _completed(_read(columns, {name: ("<i4", n) for name, n in described.items()}))
        return cls(parts, [key for key, metric in METRICS.items() if metric.part in parts])


def _narrowed(name: str, rows: Rows) -> Rows:
    """In the smallest of three types that loses nothing."""
    if rows.dtype.kind != "f":
        narrow = rows.astype("<i4", copy=False)
        return narrow if narrow is rows or np.array_equal(narrow, rows) else rows.astype("<i8")
    if not np.isfinite(rows).all():
        raise ValueError(f"The statistics of {name} hold a value that is not a finite number.")
    return rows.astype("<f8", copy=False)


def _read(columns: bytes, layout: Mapping[str, tuple[str, int]]) -> dict[str, Rows]:
    length = len(columns) // sum(np.dtype(kind).itemsize * n for kind, n in layout.values())
    parts, start = {}, 0
    for name, (kind, width) in layout.items():
        parts[name] = np.frombuffer(columns, kind, width * length, start).reshape(width, length).T
        start += parts[name].nbytes
    return parts


def _completed(parts: dict[str, Rows]) -> dict[str, Rows]:
    """The first version left out two parts, which follow from the others."""
    if TERMS in parts:
        passed = parts[TERMS][:, 0] == parts[TERMS][:, 1]
        blanked = parts["bleu"] * passed[:, None]
        blanked[~passed, 1] = parts.pop("shortest_reference")[~passed, 0]
        parts["exact_bleu"] = blanked
        parts["exact_match"] = np.column_stack([passed, np.ones_like(passed)])
    return parts

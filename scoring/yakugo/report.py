"""The result of `yakugo.score`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from yakugo.diagnosis.failures import Diagnosis, Failure
from yakugo.messages import Message
from yakugo.metrics.significance import Standing
from yakugo.metrics.statistics import Statistics
from yakugo.tables import Interval


class Pair(NamedTuple):
    a: str
    b: str
    metric: str
    difference: float
    p: float


@dataclass(frozen=True)
class SystemReport:
    name: str
    lines: list[str]
    warnings: list[Message]
    statistics: Statistics
    scores: dict[str, float]
    intervals: dict[str, Interval]
    standing: Standing | None
    """Only where significance was asked for."""
    diagnosis: Diagnosis
    without_near_misses: dict[str, float]

    def to_json(self, with_failures: bool = False) -> dict[str, Any]:
        failures = map(self._failure_json, self.diagnosis.failures)
        return {
            "name": self.name,
            **self.scores,
            **(self.standing._asdict() if self.standing else {}),
            "intervals": self.intervals,
            "warnings": list(map(str, self.warnings)),
            "near_misses": self.diagnosis.near_misses,
            "near_miss_causes": self.diagnosis.causes(),
            "without_near_misses": self.without_near_misses,
            **({"failures": list(failures)} if with_failures else {}),
        }

    def _failure_json(self, failure: Failure) -> dict[str, Any]:
        return {
            "line": failure.sentence + 1,
            "output": self.lines[failure.sentence],
            "missing": [
                {"term": term, "near_miss": near and near._asdict()}
                for term, near in failure.misses
            ],
        }


@dataclass(frozen=True)
class Report:
    signature: str
    systems: list[SystemReport]
    """In the order in which they were given."""
    pairs: list[Pair]
    warnings: list[Message]
    """About the test set."""

    def to_json(self, with_failures: bool = False) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "systems": [system.to_json(with_failures) for system in self.systems],
            "pairs": [pair._asdict() for pair in self.pairs],
            "warnings": list(map(str, self.warnings)),
        }

    def ranked(self) -> list[SystemReport]:
        return sorted(self.systems, key=lambda system: -system.scores["exact_bleu"])

    def rows(self) -> Iterator[dict[str, Any]]:
        """A flat row for each system, best first, as for a CSV file or a data frame."""
        for system in self.ranked():
            row: dict[str, Any] = {"name": system.name, **system.scores}
            if system.standing:
                rank, (best, worst), cluster = system.standing
                row |= {"rank": rank, "rank_low": best, "rank_high": worst, "cluster": cluster}
            for metric, (low, high) in system.intervals.items():
                row |= {f"{metric}_low": low, f"{metric}_high": high}
            yield row | {
                "near_misses": system.diagnosis.near_misses,
                "exact_bleu_without_near_misses": system.without_near_misses["exact_bleu"],
                "signature": self.signature,
            }

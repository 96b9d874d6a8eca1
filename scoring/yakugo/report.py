"""The result of `yakugo.score`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from yakugo.diagnosis.failures import Diagnosis, Failure
from yakugo.formats.frames import to_frame
from yakugo.messages import Message
from yakugo.metrics.catalog import METRICS, in_order
from yakugo.metrics.significance import Standing
from yakugo.metrics.statistics import Statistics
from yakugo.tables import Interval
from yakugo.terms import term_to_json

if TYPE_CHECKING:
    import pandas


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
    domains: dict[str, dict[str, float]]
    """The scores in each domain, if the test set has several."""

    def to_json(self, with_failures: bool = False) -> dict[str, Any]:
        failures = map(self._failure_json, self.diagnosis.failures)
        return {
            "name": self.name,
            **self.scores,
            **(self.standing._asdict() if self.standing else {}),
            "intervals": self.intervals,
            **({"domains": self.domains} if self.domains else {}),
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
                {"term": term_to_json(term), "near_miss": near and near._asdict()}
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
    ranked_by: str

    def to_json(self, with_failures: bool = False) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "ranked_by": self.ranked_by,
            "systems": [system.to_json(with_failures) for system in self.systems],
            "pairs": [pair._asdict() for pair in self.pairs],
            "warnings": list(map(str, self.warnings)),
        }

    def to_frame(self) -> "pandas.DataFrame":
        """`rows`, as pandas' data frame."""
        rows = list(self.rows())
        return to_frame(list(rows[0]), rows)

    @property
    def metrics(self) -> list[str]:
        """The one that ranks, then the others."""
        keys = in_order(key for system in self.systems for key in system.scores)
        return sorted(keys, key=self.ranked_by.__ne__)

    def ranked(self) -> list[SystemReport]:
        metric = METRICS[self.ranked_by]
        return sorted(self.systems, key=lambda system: -metric.merit(system.scores[metric.key]))

    def rows(self) -> Iterator[dict[str, Any]]:
        """A flat row for each system, best first, as for a CSV file or a data frame."""
        metrics, official = self.metrics, self.ranked_by
        for system in self.ranked():
            row: dict[str, Any] = {
                "name": system.name,
                **{m: system.scores.get(m) for m in metrics},
            }
            if system.standing:
                rank, (best, worst), cluster = system.standing
                row |= {"rank": rank, "rank_low": best, "rank_high": worst, "cluster": cluster}
            for metric in metrics:
                low, high = system.intervals.get(metric, (None, None))
                row |= {f"{metric}_low": low, f"{metric}_high": high}
            for domain, scores in system.domains.items():
                row |= {f"{metric}:{domain}": scores.get(metric) for metric in metrics}
            yield row | {
                "near_misses": system.diagnosis.near_misses,
                f"{official}_without_near_misses": system.without_near_misses[official],
                "signature": self.signature,
            }

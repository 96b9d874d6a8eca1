"""What `correlate` takes and returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from yakugo.formats.frames import to_frame
from yakugo.messages import Message
from yakugo.tables import Column, Interval, interval_cells

if TYPE_CHECKING:
    from pandas import DataFrame

COEFFICIENTS = ("spearman", "pearson", "kendall")


@dataclass(frozen=True)
class ScoredSystem:
    """One point of a scatter plot. A score that is None, NaN or absent is missing."""

    name: str
    human: float | None
    metrics: Mapping[str, float | None]
    track: str = ""


@dataclass(frozen=True)
class MetricCorrelation:
    """If either score is constant, all figures are None. If `too_few`, the intervals are."""

    name: str
    n: int
    too_few: bool
    spearman: float | None
    spearman_interval: Interval | None
    pearson: float | None
    pearson_interval: Interval | None
    kendall: float | None
    kendall_interval: Interval | None


@dataclass(frozen=True)
class MetricComparison:
    """How far `a`'s coefficient lies above `b`'s on the `n` systems that have both.

    `a` is the one with the higher Spearman, to which the unprefixed fields refer. Tests are
    two-sided.
    """

    a: str
    b: str
    n: int
    difference: float
    interval: Interval
    p: float
    significant: bool
    pearson_difference: float
    pearson_p: float
    kendall_difference: float
    kendall_p: float


@dataclass(frozen=True)
class Correlations:
    systems: list[ScoredSystem]
    """The points: those that have a human score, without the reference."""
    metrics: list[MetricCorrelation]
    """In the order given."""
    pairs: list[MetricComparison]
    """None is listed for a metric that has too few systems or no coefficient."""
    tracks: dict[str, "Correlations"]
    """Each track alone, where several were pooled. Show them beside the pooled figures."""
    warnings: list[Message]

    COLUMNS = (
        Column("name", "Metric"),
        Column("n", "n", 0),
        Column("spearman", "Spearman", 3),
        Column("spearman_span", "95% interval"),
        Column("pearson", "Pearson", 3),
        Column("pearson_span", "95% interval"),
        Column("kendall", "Kendall", 3),
        Column("kendall_span", "95% interval"),
    )
    CSV_KEYS = (
        *("track", "name", "n", "too_few"),
        *(name + end for name in COEFFICIENTS for end in ("", "_low", "_high")),
    )

    def rows(self) -> list[dict[str, Any]]:
        """Each metric's fields, with its intervals also as text, for `COLUMNS`."""
        return [
            vars(metric)
            | interval_cells("spearman", metric.spearman_interval, 3)
            | interval_cells("pearson", metric.pearson_interval, 3)
            | interval_cells("kendall", metric.kendall_interval, 3)
            for metric in self.metrics
        ]

    def to_frame(self) -> "DataFrame":
        """A row for each metric in the track `pooled`, then in each track that was pooled."""
        parts = [("pooled", self), *self.tracks.items()]
        rows = (row | {"track": track} for track, part in parts for row in part.rows())
        return to_frame(self.CSV_KEYS, rows)

    def to_json(self) -> dict[str, Any]:
        return {
            "metrics": list(map(asdict, self.metrics)),
            "pairs": list(map(asdict, self.pairs)),
            "tracks": [{"name": name, **track.to_json()} for name, track in self.tracks.items()],
            "systems": list(map(asdict, self.systems)),
            "warnings": list(map(str, self.warnings)),
        }

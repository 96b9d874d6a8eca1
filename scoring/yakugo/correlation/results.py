"""What `correlate` takes and returns."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from yakugo.correlation.verdicts import Verdict
from yakugo.formats.frames import to_frame
from yakugo.messages import Message
from yakugo.tables import Column, Interval, interval_cells

if TYPE_CHECKING:
    from pandas import DataFrame

    from yakugo.correlation.segments import RatedSegments

FIGURES = {
    "spearman": "Spearman",
    "pearson": "Pearson",
    "kendall": "Kendall",
    "pairwise_accuracy": Message("Pairwise accuracy").template,
}
"""Over systems, with their titles."""
MEASURES = {
    "pairwise_accuracy": FIGURES["pairwise_accuracy"],
    "soft_pairwise_accuracy": Message("Soft pairwise accuracy").template,
    "segment_kendall": Message("Kendall by segment").template,
    "segment_pearson": Message("Pearson by segment").template,
}
"""Over rated segments, with their titles."""


def _columns(titles: Mapping[str, str]) -> list[Column]:
    pairs = (
        (Column(k, title, 3), Column(f"{k}_span", "95% interval")) for k, title in titles.items()
    )
    return [column for pair in pairs for column in pair]


def _csv_keys(names: Iterable[str]) -> list[str]:
    return [name + end for name in names for end in ("", "_low", "_high")]


def with_interval_cells(figures: Mapping[str, Any]) -> dict[str, Any]:
    """A metric's or a pair's fields, with each interval's ends and text beside them."""
    row = dict(figures)
    for key, interval in figures.items():
        if key.endswith("interval"):
            row |= interval_cells(key.rpartition("_")[0] or "difference", interval, 3)
    return row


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
    pairwise_accuracy: float | None
    """Over the pairs of systems that are in the same track."""
    pairwise_accuracy_interval: Interval | None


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
    interval: Interval | None
    p: float
    significant: bool
    pearson_difference: float
    pearson_p: float
    kendall_difference: float
    kendall_p: float
    pairwise_accuracy_difference: float | None
    pairwise_accuracy_p: float


@dataclass(frozen=True)
class MetricAgreement:
    """If either score is constant, all figures are None."""

    name: str
    pairwise_accuracy: float | None
    pairwise_accuracy_interval: Interval | None
    soft_pairwise_accuracy: float | None
    soft_pairwise_accuracy_interval: Interval | None
    segment_kendall: float | None
    segment_kendall_interval: Interval | None
    segment_pearson: float | None
    segment_pearson_interval: Interval | None


@dataclass(frozen=True)
class Lead:
    """How far `a` lies above `b` in one of `MEASURES`. The test is two-sided."""

    measure: str
    a: str
    b: str
    difference: float
    interval: Interval | None
    p: float
    significant: bool


@dataclass(frozen=True)
class Agreement:
    """The metrics against people on the rated segments of a track, or of one domain in it."""

    track: str
    domain: str
    """Empty for the whole track."""
    systems: int
    segments: int
    n: int
    """The rated translations."""
    by_document: bool
    """Whether whole documents were resampled, rather than segments."""
    too_few: bool
    """If so, there are no intervals, pairs or verdicts."""
    metrics: list[MetricAgreement]
    pairs: list[Lead]
    verdicts: list[Verdict]

    COLUMNS = (Column("name", "Metric"), Column("n", "n", 0), *_columns(MEASURES))
    CSV_KEYS = ("track", "domain", "name", "n", "too_few", *_csv_keys(MEASURES))
    PAIR_KEYS = (
        *("track", "domain", "measure", "a", "b"),
        *_csv_keys(["difference"]),
        *("p", "significant"),
    )


def agreement_rows(parts: Iterable[Mapping[str, Any]], key: str) -> list[dict[str, Any]]:
    """The `metrics` or `pairs` of agreements as JSON has them, as one flat table."""
    return [
        {name: part[name] for name in ("track", "domain", "n", "too_few")}
        | {"cluster": number}
        | with_interval_cells(row)
        for number, part in enumerate(parts)
        for row in part[key]
    ]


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
    verdicts: list[Verdict] = field(default_factory=list)
    """For each of `FIGURES` by which metrics were tested."""
    by_segment: list[Agreement] = field(default_factory=list)
    """For each track that has scores by segment: the whole of it, and then each domain."""
    rated: list["RatedSegments"] = field(default_factory=list, compare=False, repr=False)
    """The scores behind `by_segment`."""

    COLUMNS = (Column("name", "Metric"), Column("n", "n", 0), *_columns(FIGURES))
    CSV_KEYS = ("track", "name", "n", "too_few", *_csv_keys(FIGURES))

    def rows(self) -> list[dict[str, Any]]:
        """Each metric's fields, with its intervals also as text, for `COLUMNS`."""
        return [with_interval_cells(vars(metric)) for metric in self.metrics]

    def segment_frame(self) -> "DataFrame":
        """A row for each metric in each of `by_segment`."""
        return to_frame(Agreement.CSV_KEYS, agreement_rows(map(asdict, self.by_segment), "metrics"))

    def to_frame(self) -> "DataFrame":
        """A row for each metric in the track `pooled`, then in each track that was pooled."""
        parts = [("pooled", self), *self.tracks.items()]
        rows = (row | {"track": track} for track, part in parts for row in part.rows())
        return to_frame(self.CSV_KEYS, rows)

    def to_json(self) -> dict[str, Any]:
        return {
            "metrics": list(map(asdict, self.metrics)),
            "pairs": list(map(asdict, self.pairs)),
            "verdicts": list(map(asdict, self.verdicts)),
            "by_segment": list(map(asdict, self.by_segment)),
            "tracks": [{"name": name, **track.to_json()} for name, track in self.tracks.items()],
            "systems": list(map(asdict, self.systems)),
            "warnings": list(map(str, self.warnings)),
        }

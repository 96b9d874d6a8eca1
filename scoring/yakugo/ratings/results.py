"""What `rank` returns."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from yakugo.formats.frames import to_frame
from yakugo.messages import Message
from yakugo.ratings.agreement import Agreement
from yakugo.ratings.methods import Method
from yakugo.ratings.reliability import Reliability
from yakugo.ratings.scale import ADEQUACY, Scale
from yakugo.tables import Column, Interval, interval_cells, rank_span

if TYPE_CHECKING:
    from pandas import DataFrame

_EFFORTS = (Column("seconds", "Seconds", 1), Column("keystrokes", "Keystrokes", 1))


@dataclass(frozen=True)
class RankedSystem:
    """Intervals are 95%, and None under two sentences.

    `z` is None for a system that was rated only by annotators whose scores never vary. Unless the
    method ranks raw scores, so are `score`, `segment_mean`, `rank_range` and `cluster`.
    """

    name: str
    score: float | None
    """The figure that it is ranked by."""
    ratings: int
    segments: int
    mean: float
    mean_interval: Interval | None
    segment_mean: float | None
    z: float | None
    z_interval: Interval | None
    wins: int
    rank_range: tuple[int, int] | None
    cluster: int | None
    score_interval: Interval | None = None
    seconds: float | None = None
    """The mean editing time of a post-edit, where it is known."""
    keystrokes: float | None = None


@dataclass(frozen=True)
class Comparison:
    """`a` is ranked above `b`, by `difference` in score. It beats `b` if that is `significant`."""

    a: str
    b: str
    difference: float
    p: float
    significant: bool


@dataclass(frozen=True)
class Ranking:
    method: Method
    pair: str | None
    systems: list[RankedSystem]
    """Best first."""
    pairs: list[Comparison]
    agreement: Agreement
    annotators: list[Reliability]
    """Everyone, the excluded too."""
    excluded: list[str]
    warnings: list[Message]
    scale: Scale = ADEQUACY

    @property
    def efforts(self) -> tuple[Column, ...]:
        """The columns of editing time and keystrokes, if any system has them."""
        return tuple(c for c in _EFFORTS if any(vars(s)[c.key] is not None for s in self.systems))

    @property
    def csv_keys(self) -> tuple[str, ...]:
        return (
            *("name", "ratings", "segments", "mean", "mean_low", "mean_high", "segment_mean"),
            *("z", "z_low", "z_high", "wins", "rank_low", "rank_high", "cluster"),
            *("score", "score_low", "score_high"),
            *(column.key for column in self.efforts),
        )

    @property
    def columns(self) -> tuple[Column, ...]:
        digits, arrow = self.scale.digits, " ↓" * self.scale.lower_is_better
        is_mean = self.method is Method.mean
        score = Column(
            "score", f"{self.scale.name if is_mean else 'Score'}{arrow}", self.scale.score_digits
        )
        figures = [score, Column("score_span", "95% interval")]
        if not self.method.is_raw:
            figures = [
                Column("z", f"z{arrow}", 3),
                Column("z_span", "95% interval"),
                Column("mean", "Mean", digits),
                Column("mean_span", "95% interval"),
            ]
        return (
            Column("cluster", "Cluster", 0),
            Column("rank", "Rank"),
            Column("name", "System"),
            *figures,
            *([] if is_mean else [Column("segment_mean", "Segment mean", digits)]),
            *self.efforts,
            Column("wins", "Wins", 0),
            Column("ratings", "Ratings", 0),
        )

    @property
    def paper_columns(self) -> tuple[Column, ...]:
        return tuple(c for c in self.columns if c.key not in ("cluster", "segment_mean", "wins"))

    def rows(self) -> list[dict[str, Any]]:
        """Each system's fields, with its rank range and intervals also as text, for `columns`."""
        return [
            vars(system)
            | interval_cells("z", system.z_interval, 3)
            | interval_cells("mean", system.mean_interval, self.scale.digits)
            | interval_cells("score", system.score_interval, self.scale.score_digits)
            | interval_cells("rank", system.rank_range, 0)
            | {"rank": rank_span(system.rank_range)}
            for system in self.systems
        ]

    def to_frame(self) -> "DataFrame":
        """A row for each system, best first, with the columns of the CSV."""
        return to_frame(self.csv_keys, self.rows())

    def head_to_head(self) -> dict[str, dict[str, Comparison | None]]:
        """The square table, best first. A cell's `difference` is its row's score less its column's.

        Mirrored cells share one test, so a significant cell below the diagonal is a loss.
        """
        names = [system.name for system in self.systems if system.score is not None]
        table: dict[str, dict[str, Comparison | None]] = {a: dict.fromkeys(names) for a in names}
        for pair in self.pairs:
            table[pair.a][pair.b] = pair
            table[pair.b][pair.a] = Comparison(
                pair.b, pair.a, 0 - pair.difference, pair.p, pair.significant
            )
        return table

    def to_json(self) -> dict[str, Any]:
        unknown = {column.key for column in _EFFORTS if column not in self.efforts}
        return vars(self) | {
            "systems": [
                {key: value for key, value in vars(system).items() if key not in unknown}
                for system in self.systems
            ],
            "pairs": [vars(pair).copy() for pair in self.pairs],
            "scale": self.scale.to_json(),
            "agreement": asdict(self.agreement),
            "annotators": [vars(annotator).copy() for annotator in self.annotators],
            "warnings": list(map(str, self.warnings)),
        }

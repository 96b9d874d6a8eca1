"""The leaderboard's columns, and sorting by them."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext

from yakugo.metrics.catalog import METRICS
from yakugo.ratings.scale import HTER
from yakugo.tables import Column
from yakugo_platform.leaderboard.board import Board, Row
from yakugo_platform.web.metrics import metric_columns

_NAME_KEYS = ("rank", "team", "name")


def figure_columns(board: Board) -> list[Column]:
    # Error counts are small numbers, which one decimal would not tell apart.
    title, digits = (
        (gettext("Errors"), 2) if board.is_error_rate("human") else (gettext("Human"), 1)
    )
    if any(row.get("human_scale") == HTER.name for row in board.rows):
        title, digits = HTER.name, HTER.digits
    columns = [
        *metric_columns(board.viewer, board.test_set),
        Column("human", title, digits),
        Column("human_z", gettext("{score} z").format(score=title), 3),
    ]
    return [column for column in columns if column.key in board.keys]


def interval_digits(official: Column) -> int:
    """One is enough for a percentage, but not for a score from 0 to 1."""
    return official.digits or 1 if METRICS[official.key].is_batched else 1


def name_columns() -> list[Column]:
    return [
        Column("rank", gettext("Rank"), 0),
        Column("team", gettext("Team")),
        Column("name", gettext("System")),
    ]


@dataclass(frozen=True)
class Sorting:
    """`bleu` in an address puts the best first, and `-bleu` the worst."""

    key: str
    is_reversed: bool = False
    is_error_rate: bool = False

    @classmethod
    def parse(cls, typed: str, columns: list[Column], board: Board) -> Self:
        key = typed.removeprefix("-")
        is_known = any(column.key == key for column in columns)
        return cls(key, key != typed, board.is_error_rate(key)) if is_known else cls("rank")

    @property
    def is_descending(self) -> bool:
        return (self.is_error_rate or self.key in _NAME_KEYS) == self.is_reversed

    def after_click(self, key: str) -> str:
        return f"-{key}" if key == self.key and not self.is_reversed else key

    def apply(self, rows: list[Row]) -> list[Row]:
        def value(row: Row) -> float | str:
            return row[self.key].casefold() if self.key in ("team", "name") else row[self.key]

        known = sorted((r for r in rows if self.key in r), key=value, reverse=self.is_descending)
        return known + [row for row in rows if self.key not in row]

"""The leaderboard as files."""

import json
from collections.abc import Callable
from typing import Any

from yakugo.metrics.catalog import METRICS
from yakugo.tables import to_csv, to_latex
from yakugo_platform.leaderboard.board import Board, Row
from yakugo_platform.leaderboard.columns import figure_columns, name_columns
from yakugo_platform.web.metrics import METRIC_TITLES
from yakugo_platform.web.plots import Point, scatter


def summary(board: Board) -> dict[str, Any]:
    return {
        "task": board.viewer.task.slug,
        "track": board.test_set.track.slug,
        "phase": board.test_set.phase.slug,
        "signature": board.signature,
        "rows": board.rows,
    }


def as_json(board: Board) -> str:
    return json.dumps(summary(board), ensure_ascii=False, indent=2)


def as_csv(board: Board) -> str:
    def ends(row: Row) -> Row:
        ranges = {"rank": row["rank_range"], **row["intervals"]}
        return {
            f"{key}_{end}": value
            for key, values in ranges.items()
            for end, value in zip(("low", "high"), values, strict=True)
        }

    ranged = ["rank", *(key for key in board.keys if key in METRICS)]
    keys = ["rank", "team", "name", *board.keys, "cluster", "baseline"]
    keys += [f"{key}_{end}" for key in ranged for end in ("low", "high")]
    return to_csv([*keys, "signature"], (row | ends(row) for row in board.rows))


def as_latex(board: Board) -> str:
    return f"% {board.signature}\n" + to_latex(name_columns() + figure_columns(board), board.rows)


def plot_parts(board: Board) -> tuple[list[Point], str, str]:
    points = [
        Point(
            row["exact_match"],
            row["bleu"],
            row["team"] if row["id"] and not row["baseline"] else row["name"],
            series=int(row["baseline"]),
        )
        for row in board.rows
    ]
    return points, str(METRIC_TITLES["exact_match"]), "BLEU"


def as_plot(board: Board) -> str:
    return scatter(*plot_parts(board))


EXPORTS: dict[str, Callable[[Board], str]] = {
    "csv": as_csv,
    "json": as_json,
    "tex": as_latex,
    "svg": as_plot,
}

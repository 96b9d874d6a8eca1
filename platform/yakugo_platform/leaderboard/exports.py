"""The leaderboard as files."""

import json
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext, override

from yakugo.metrics.catalog import METRICS
from yakugo.tables import Column, interval_cells, rank_span, to_csv, to_latex
from yakugo_platform.leaderboard.board import Board, Row
from yakugo_platform.leaderboard.columns import figure_columns, interval_digits
from yakugo_platform.web.metrics import metric_columns, metric_title
from yakugo_platform.web.plots import Point, scatter


def summary(board: Board) -> dict[str, Any]:
    return {
        "task": board.viewer.task.slug,
        "track": board.test_set.track.slug,
        "phase": board.test_set.phase.slug,
        "signature": board.signature,
        "official_metric": board.test_set.track.official_metric,
        "caveats": board.caveats,
        "domains": board.domains,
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

    ranged = ["rank", *board.metrics]
    keys = ["rank", "team", "name", *board.keys, "cluster", "baseline"]
    keys += [f"{key}_{end}" for key in ranged for end in ("low", "high")]
    return to_csv([*keys, "signature"], (row | ends(row) for row in board.rows))


def domains_csv(board: Board) -> str:
    rows = (
        row | scores | {"domain": domain, "sentences": board.domains[domain]}
        for row in board.rows
        for domain, scores in row.get("domains", {}).items()
    )
    return to_csv(["rank", "team", "name", "domain", "sentences", *board.metrics], rows)


def as_latex(board: Board) -> str:
    """In English, which plain LaTeX can set, and with few enough columns for a page."""
    with override("en"):
        board = Board(board.viewer, board.test_set)
        official, *others = figure_columns(board) or metric_columns(board.viewer, board.test_set)
        rows = [
            row
            | interval_cells(
                official.key, row["intervals"][official.key], interval_digits(official)
            )
            | {"rank": rank_span(row["rank_range"])}
            for row in board.rows
        ]
        comment = " ".join([board.signature, *board.caveats])
    lesser = [key for key in board.metrics if METRICS[key].is_slow and not METRICS[key].is_batched]
    others = [column for column in others if column.key not in lesser]
    columns = [Column("rank", "Rank"), Column("team", "Team"), Column("name", "System"), official]
    interval = Column(f"{official.key}_span", "95% interval")
    return to_latex([*columns, interval, *others], rows, comment)


def plotted(board: Board) -> tuple[str, str]:
    """The keys across and up: the official metric, less any filter, against one of another kind.

    A metric of terms goes against one of the whole text, and the other way round.
    """
    official = board.test_set.track.official
    known = [METRICS[k] for k in board.metrics if all(k in r for r in board.rows)]
    plain = {m.key: m for m in known if m.can_rank and m.unfiltered is m}
    up = plain.pop(official.unfiltered.key, official)
    others = sorted(plain, key=lambda key: plain[key].needs_terms == up.needs_terms)
    return next(iter(others), "rank"), up.key


def axis_title(key: str) -> str:
    if key == "rank":
        return gettext("Rank")
    if METRICS[key].higher_is_better:
        return metric_title(key)
    return gettext("{metric} (lower is better)").format(metric=metric_title(key))


def plot_parts(board: Board) -> tuple[list[Point], str, str]:
    across, up = plotted(board)
    points = [
        Point(
            row[across],
            row[up],
            row["team"] if row["id"] and not row["baseline"] else row["name"],
            series=int(row["baseline"]),
        )
        for row in board.rows
    ]
    return points, axis_title(across), axis_title(up)


def as_plot(board: Board) -> str:
    return scatter(*plot_parts(board))


EXPORTS: dict[str, Callable[[Board], str]] = {
    "csv": as_csv,
    "json": as_json,
    "tex": as_latex,
    "svg": as_plot,
}

"""The summary as files."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.utils.translation import override

from yakugo.metrics.catalog import METRICS
from yakugo.tables import Column, to_csv, to_latex
from yakugo_platform.access import Viewer
from yakugo_platform.summary.columns import (
    Figures,
    figure_columns,
    headings,
    in_parts,
    order_sentence,
)
from yakugo_platform.summary.gains import Gains
from yakugo_platform.summary.plot import whole_plot
from yakugo_platform.summary.table import Entrant, Summary
from yakugo_platform.tasks.models import TestSet

MOST_IN_LATEX = 10
"""Columns of figures in one table. More would have to shrink too far to be read."""


def as_data(summary: Summary) -> dict[str, Any]:
    layout = summary.layout
    return {
        "task": summary.viewer.task.slug,
        "phase": summary.phase.slug,
        "anonymous": not summary.is_whole,
        "tracks": [
            {"slug": slug, "pair": track.pair, "condition": track.condition}
            for slug, track in summary.tracks.items()
        ],
        "groups": [group.model_dump() for group in layout.groups],
        "metrics": [
            {"key": key, "higher_is_better": METRICS[key].higher_is_better}
            for key in layout.metrics
        ],
        "order": {
            "group": layout.order_by,
            "weights": summary.weights,
            "higher_is_better": summary.higher_is_better,
        },
        "rows": [_nested(summary, entrant) for entrant in summary.entrants],
    }


def _nested(summary: Summary, entrant: Entrant) -> dict[str, Any]:
    keys = summary.layout.metrics
    return _plain(entrant) | {
        "means": {
            group.name: {key: summary.mean(entrant, group.tracks, key) for key in keys}
            for group in summary.layout.groups
        },
        "tracks": {
            slug: {"id": row["id"], "name": row["name"], **{key: row.get(key) for key in keys}}
            for slug, row in entrant.entries.items()
        },
    }


def _plain(entrant: Entrant) -> dict[str, Any]:
    return {
        "rank": entrant.rank,
        "team": entrant.name,
        "baseline": entrant.is_baseline,
        "score": entrant.score,
    }


def _rows(summary: Summary, columns: list[Figures]) -> list[dict[str, Any]]:
    return [
        _plain(entrant) | {"title": entrant.title} | {c.key: c.values[place] for c in columns}
        for place, entrant in enumerate(summary.entrants)
    ]


def as_json(summary: Summary) -> str:
    return json.dumps(as_data(summary), ensure_ascii=False, indent=2)


def as_csv(summary: Summary) -> str:
    columns = figure_columns(summary)
    keys = ["rank", "team", "baseline", "score", *dict.fromkeys(each.key for each in columns)]
    return to_csv(keys, _rows(summary, columns))


def as_latex(summary: Summary) -> str:
    """One table for each part. The first also has the ranks and scores."""
    columns = figure_columns(summary)
    rows = _rows(summary, columns)
    tables: list[str] = []
    names = [
        Column("rank", "Rank", 0),
        Column("title", "Team"),
        Column("score", "Score", summary.digits),
    ]
    for part in in_parts(columns, MOST_IN_LATEX):
        first = names[1:2] if tables else names
        figures = [Column(each.key, each.title, each.digits) for each in part]
        above = [[("", len(first)), *row] for row in headings(part)]
        tables.append(
            to_latex(first + figures, rows, "" if tables else order_sentence(summary), above)
        )
    return "\n\\bigskip\n".join(tables)


EXPORTS: dict[str, Callable[[Summary], str]] = {"csv": as_csv, "json": as_json, "tex": as_latex}


def summary_file(viewer: Viewer, test_sets: Sequence[TestSet], kind: str) -> str:
    """In English, which plain LaTeX can set, and so that a program always finds the same keys."""
    with override("en"):
        return EXPORTS[kind](Summary(viewer, test_sets))


def summary_files(viewer: Viewer, test_sets: Sequence[TestSet]) -> Iterator[tuple[str, str]]:
    """For the archive, from the test sets of one phase."""
    if len(test_sets) < 2:
        return
    for kind in EXPORTS:
        yield f"summary.{kind}", summary_file(viewer, test_sets, kind)
    gains = Gains(Summary(viewer, test_sets))
    if panels := gains.panels(gains.metric()):
        yield "summary.svg", whole_plot(panels, gains.metric())

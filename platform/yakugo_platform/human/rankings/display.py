"""Figures arranged for the templates."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from django.utils.safestring import mark_safe

from yakugo_platform.human.rankings.visible import Standings

if TYPE_CHECKING:
    from yakugo.ratings.results import Comparison

Rows = list[dict[str, Any]]


def bar(
    value: float | None, ends: Sequence[float] | None, low: float, high: float
) -> dict[str, str] | None:
    """Where a value, its interval and zero lie across `human/bar.svg`."""
    if value is None:
        return None
    start, end = ends or (value, value)
    marks = {"value": value, "start": start, "end": end} | ({"zero": 0} if low <= 0 else {})
    return {name: f"{4 + 92 * (x - low) / (high - low or 1):.1f}%" for name, x in marks.items()}


def ranking_rows(standings: Standings) -> Rows:
    key = "score" if standings.is_raw else "z"
    drawn = [(s.figures[key], s.figures[f"{key}_interval"]) for s in standings.systems]
    reach = [x for value, ends in drawn for x in ends or [value or 0]]
    reach += [] if standings.is_raw else [0]
    return [
        system.figures | {"system": system, "bar": bar(*each, min(reach), max(reach))}
        for system, each in zip(standings.systems, drawn, strict=True)
    ]


def head_to_head(standings: Standings) -> Rows:
    table = standings.ranking().head_to_head()
    cell = partial(
        _cell, standings.scale.sign, standings.scale.score_digits if standings.is_raw else 2
    )
    return [
        {"label": label, "cells": mark_safe("".join(map(cell, cells.values())))}
        for label, cells in table.items()
    ]


def _cell(sign: int, digits: int, match: "Comparison | None") -> str:
    """Numbers only. A template takes a second over the 10,000 cells of 100 systems."""
    if match is None:
        return "<td></td>"
    outcome = ("win" if sign * match.difference > 0 else "loss") if match.significant else ""
    text = f"{match.difference:+.{digits}f}".replace("-", "−") + "*" * match.significant
    return f'<td class="{outcome}" title="p = {match.p:.4f}">{text}</td>'

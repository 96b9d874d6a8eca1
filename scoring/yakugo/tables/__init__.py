"""Tables as CSV and LaTeX, in which users' text stays text."""

from yakugo.tables.cells import (
    Column,
    Interval,
    Row,
    interval_cells,
    plain_cell,
    rank_span,
    spreadsheet_cell,
    text_width,
    to_csv,
)
from yakugo.tables.latex import to_latex

__all__ = [
    "Column",
    "Interval",
    "Row",
    "interval_cells",
    "plain_cell",
    "rank_span",
    "spreadsheet_cell",
    "text_width",
    "to_csv",
    "to_latex",
]

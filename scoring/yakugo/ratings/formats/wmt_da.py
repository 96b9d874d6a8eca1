"""The crowd's direct assessments as WMT published them until 2022: `ad-PAIR-good-stnd.csv`."""

from collections.abc import Sequence

from yakugo.formats.column_names import named_columns
from yakugo.formats.spreadsheets import Sheet, Table
from yakugo.messages import Message
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.rows import Rows, read_rows
from yakugo.ratings.labels import Labels, joined
from yakugo.ratings.scale import ADEQUACY, Scale

STANDARDISED = Scale("Standardised", -100, 100)
_HEADINGS = {
    "hit": ("hitid",),
    "annotator": ("workerid",),
    "from": ("input.src",),
    "to": ("input.trg",),
    "system": ("sysid",),
    "id": ("rid",),
    "kind": ("type",),
    "segment": ("sid",),
    "score": ("score",),
}


class WmtDirectAssessment(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        header = sheet.find(lambda cells: _columns(cells).keys() == _HEADINGS.keys())
        if header is None:
            return None
        columns, titles = _columns(header.cells), _spread(header.cells)
        rows = (
            row._replace(cells=_spread(row.cells))
            for row in sheet.rows()
            if row.line > header.line and row.cells[0] != header.cells[0]
        )
        table = Table.of(rows, len(titles)).split(columns["system"], "+")
        is_standardised = bool((table.numbers(columns["score"]) < 0).any())
        found = read_rows(table, columns, STANDARDISED if is_standardised else ADEQUACY)
        ids = joined(Labels(*table.distinct(columns["hit"])), found.ratings.id, ":")
        return found.having(id=ids)

    def settle(self, rows: Rows, warnings: list[Message]) -> Rows:
        if rows.ratings.scale == STANDARDISED:
            warnings.append(
                Message(
                    "These scores are already standardised, so the means are not of raw scores. "
                    "The method wmt21 ranks them as WMT did."
                )
            )
        return rows


def _spread(cells: Sequence[str]) -> list[str]:
    """The header is separated by spaces, and the rows by tabs or by spaces."""
    return list(cells) if any(cells[1:]) else cells[0].split()


def _columns(cells: Sequence[str]) -> dict[str, int]:
    return named_columns(_spread(cells), _HEADINGS)

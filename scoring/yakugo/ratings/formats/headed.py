"""Tables whose header names their columns: Yakugo's own, and WAT's."""

from collections.abc import Sequence

import numpy as np

from yakugo.formats.spreadsheets import Sheet, Table, heading
from yakugo.messages import InputError
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.rows import REQUIRED, Columns, Rows, named_columns, read_rows
from yakugo.ratings.labels import first_rows, group
from yakugo.ratings.model import EDIT_DETAILS
from yakugo.ratings.scale import ADEQUACY, Scale
from yakugo.tables import plain_cell

SCALE_COLUMNS = ("scale", "lowest", "highest", "better")
_HEADINGS = {
    "annotator": ("annotator", "user"),
    "system": ("system",),
    "segment": ("segmentid", "segment"),
    "score": ("score",),
    "kind": ("kind", "type", "itemtype"),
    "id": ("ratingid", "id"),
    "batch": ("batch",),
    "pair": ("pair", "languagepair"),
    "from": ("source",),
    "to": ("target",),
    "document": ("document", "documentid", "docid"),
    # In WAT's files, `Segment` is a sentence, and `SegmentID` its number.
    "sentence": ("segment",),
} | {
    name: (name,)
    for name in ("start", "end", "spans", "text", "domain", "damage", "offsets")
    + (*EDIT_DETAILS, *SCALE_COLUMNS)
}


class Headed(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        if not (header := sheet.find(lambda cells: not _lacking(cells))):
            return None
        columns = named_columns(header.cells, _HEADINGS)
        if columns["segment"] == columns.get("sentence"):
            del columns["sentence"]
        if {"kind", "spans"} & set(columns):
            # Beside our columns, a source and a target are sentences rather than languages.
            for side, name in (("from", "source"), ("to", "text")):
                if side in columns:
                    columns.setdefault(name, columns.pop(side))
        if not {"spans", "edited"} & set(columns):
            # Other tables' columns of these names may hold anything, such as dates.
            columns = {name: at for name, at in columns.items() if name not in ("start", "end")}
        table = (sheet.as_written() if "spans" in columns else sheet).table_under(header)
        rows = read_rows(table, columns, _scale(table, columns))
        if not {"kind", "from"} & set(columns):
            _refuse_unmarked_controls(rows, table)
        return rows


def refuse_partial_header(sheet: Sheet) -> None:
    if partial := sheet.find(lambda cells: len(_lacking(cells)) < len(REQUIRED) - 1):
        raise InputError(
            "The header on line {line} lacks these columns: {names}.",
            line=partial.line,
            names=", ".join(_lacking(partial.cells)),
        )


def _lacking(cells: Sequence[str]) -> list[str]:
    columns = named_columns(cells, _HEADINGS)
    return [name for name in REQUIRED if name not in columns]


def _scale(table: Table, columns: Columns) -> Scale:
    if not (set(SCALE_COLUMNS) <= set(columns) and len(table.lines)):
        return ADEQUACY
    cells = [table.distinct(columns[name])[0] for name in SCALE_COLUMNS]
    lowest, highest = (float(table.numbers(columns[end])[0]) for end in ("lowest", "highest"))
    better = heading(cells[-1][0])
    if max(map(len, cells)) > 1 or np.isnan(lowest) or better not in ("higher", "lower"):
        raise InputError(
            "Give every row the same scale: its name, its lowest and highest score, and whether "
            "“higher” or “lower” is better."
        )
    return Scale(
        plain_cell(cells[0][0]), lowest, None if np.isnan(highest) else highest, better == "lower"
    )


def _refuse_unmarked_controls(rows: Rows, table: Table) -> None:
    items = group(rows.items(), rows.pair.codes, rows.document.codes)[0]
    if (again := ~first_rows(items, items)).any():
        raise InputError(
            "Line {line} rates an item a second time, and may be a control. "
            "Add the column “kind”, with output, repeat, reference or degraded.",
            line=table.first_line(again),
        )

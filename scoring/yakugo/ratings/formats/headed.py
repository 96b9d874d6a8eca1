"""Tables whose header names their columns: Yakugo's own, and WAT's."""

from collections.abc import Sequence

import numpy as np

from yakugo.formats.column_names import named_columns
from yakugo.formats.spreadsheets import Row, Sheet, Table, heading
from yakugo.messages import InputError
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.rows import REQUIRED, Columns, Rows, read_rows
from yakugo.ratings.labels import first_rows, group
from yakugo.ratings.model import EDIT_DETAILS
from yakugo.ratings.scale import ADEQUACY, HTER, Scale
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
    for name in ("start", "end", "spans", "text", "domain", "damage", "offsets", *SCALE_COLUMNS)
}
_EDIT_HEADINGS = {name: (name,) for name in (*EDIT_DETAILS, "source", "seconds")} | {
    "score": ("score", "hter"),
    "text": ("text", "output", "mt", "target"),
    "edited": ("edited", "postedit", "pe"),
}


class Headed(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        if not (header := sheet.find(lambda cells: not _lacking(cells))):
            return None
        columns = named_columns(header.cells, _HEADINGS)
        if columns["segment"] == columns.get("sentence"):
            del columns["sentence"]
        if post_edits := _post_edits(sheet, header, columns):
            return post_edits
        if {"kind", "spans"} & set(columns):
            # Beside our columns, a source and a target are sentences rather than languages.
            for side, name in (("from", "source"), ("to", "text")):
                if side in columns:
                    columns.setdefault(name, columns.pop(side))
        if "spans" not in columns:
            # Other tables' columns of these names may hold anything, such as dates.
            columns = {name: at for name, at in columns.items() if name not in ("start", "end")}
        table = (sheet.as_written() if "spans" in columns else sheet).table_under(header)
        rows = read_rows(table, columns, _scale(table, columns))
        if not {"kind", "from"} & set(columns):
            _refuse_unmarked_controls(rows, table)
        return rows


def _post_edits(sheet: Sheet, header: Row, columns: Columns) -> Rows | None:
    """Unless the table's scores are of something else. Without any, they are computed."""
    own = named_columns(header.cells, _EDIT_HEADINGS)
    if not {"text", "edited"} <= set(own):
        return None
    table = sheet.table_under(header)
    may_be_rates = "score" not in columns or not (table.numbers(columns["score"]) > 1).any()
    if _scale(table, columns, HTER if may_be_rates else ADEQUACY) != HTER:
        return None
    # Here a source and a target are sentences rather than languages.
    columns = {name: at for name, at in columns.items() if name not in ("from", "to")} | own
    if "seconds" in own:
        columns = {name: at for name, at in columns.items() if name != "start"}
        columns["end"] = own["seconds"]
    return read_rows(table, columns, HTER)


def refuse_partial_header(sheet: Sheet) -> None:
    if partial := sheet.find(lambda cells: len(_lacking(cells)) < len(REQUIRED) - 1):
        raise InputError(
            "The header on line {line} lacks these columns: {names}.",
            line=partial.line,
            names=", ".join(_lacking(partial.cells)),
        )


def _lacking(cells: Sequence[str]) -> list[str]:
    columns = set(named_columns(cells, _HEADINGS))
    if {"text", "edited"} <= set(named_columns(cells, _EDIT_HEADINGS)):
        columns.add("score")
    return [name for name in REQUIRED if name not in columns]


def _scale(table: Table, columns: Columns, usual: Scale = ADEQUACY) -> Scale:
    if not (set(SCALE_COLUMNS) <= set(columns) and len(table.lines)):
        return usual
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

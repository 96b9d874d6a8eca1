"""Appraise's two exports. Each is a log of every answer, tutorials and corrections included."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from yakugo.formats.column_names import named_columns
from yakugo.formats.spreadsheets import Row, Sheet, Table, looks_like_number
from yakugo.messages import InputError, Message
from yakugo.ratings.formats.appraise_documents import is_filler, matched_sentences
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.marks import NO_SPAN, span_of
from yakugo.ratings.formats.rows import (
    KINDS,
    Columns,
    Rows,
    columns_of,
    read_rows,
)
from yakugo.ratings.labels import Codes, Labels, group, numbered
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.offsets import UTF16, cleaned, dump_spans
from yakugo.ratings.spans import ESA

_SPAN_LIST = re.compile(r"\s*\[\s*[]{]")
_FIELDS = ("annotator", "system", "segment", "kind", "from", "to", "score")
_DUMP_HEADINGS = {
    "annotator": ("username",),
    "segment": ("segmentid",),
    "kind": ("itemtype",),
    "system": ("system1id", "systemid"),
    "score": ("score1", "score"),
    "other system": ("system2id",),
    "other score": ("score2",),
    "start": ("starttime",),
    "end": ("endtime",),
    "document": ("documentid",),
    "whole": ("iscompletedocument",),
}


class AppraiseExport(Format):
    """Of `ExportSystemScoresToCSV`. It has no header, and each kind of task adds columns."""

    def read(self, sheet: Sheet) -> Rows | None:
        if not (first := sheet.find(_is_export_row)):
            return None
        table = sheet.table(len(first.cells), below=first.line - 1)
        return _with_spans(read_rows(table, _export_columns(first.cells)), table)

    def settle(self, rows: Rows, warnings: list[Message]) -> Rows:
        rows = matched_sentences(_of_sentences(rows, warnings), warnings)
        rows = replace(rows, screen=_screens(rows)).latest(warnings)
        return replace(rows, ratings=_with_shared_ids(rows.ratings))


class AppraiseDump(AppraiseExport):
    """Of `DumpAllResults`. It has a header, and a pairwise task has two systems in a row."""

    def read(self, sheet: Sheet) -> Rows | None:
        needed = {"annotator", "segment", "kind", "system", "score"}
        header = sheet.find(lambda cells: needed <= set(named_columns(cells, _DUMP_HEADINGS)))
        if header is None:
            return None
        columns, table = named_columns(header.cells, _DUMP_HEADINGS), sheet.table_under(header)
        if {"other system", "other score"} <= set(columns):
            table = Table.of(_sides(table, columns), len(header.cells))
        table = table.split(columns["system"], "+")
        return _with_spans(read_rows(table, columns), table)


def _sides(table: Table, columns: Columns) -> Iterator[Row]:
    for line, codes in zip(table.lines.tolist(), table.cells.tolist(), strict=True):
        cells = [table.texts[code].strip() for code in codes]
        yield Row(line, cells.copy())
        if cells[columns["other system"]] not in ("", "None"):
            for name in ("system", "score"):
                cells[columns[name]] = cells[columns[f"other {name}"]]
            yield Row(line, cells)


def _is_export_row(cells: Sequence[str]) -> bool:
    return len(cells) >= 7 and (cells[3].lower() in KINDS or cells[6].isdigit())


def _export_columns(cells: Sequence[str]) -> Columns:
    """Error labels are passed over. The times are the first two numbers in a row."""
    fields = list(_FIELDS)
    if "".join(cells[8:9]).lower() in ("true", "false"):
        fields += ["document", "whole"]
    columns = dict(columns_of(fields))
    for index in range(len(fields), len(cells) - 1):
        if all(looks_like_number(cell) for cell in cells[index : index + 2]):
            return columns | {"start": index, "end": index + 1}
    return columns


def _with_spans(rows: Rows, table: Table) -> Rows:
    """An ESA task has a column of JSON lists. The texts that they mark are not in the file."""
    for index in range(len(_FIELDS), table.cells.shape[1]):
        firsts = (table.texts[code] for code in table.cells[:50, index].tolist())
        if any(map(_SPAN_LIST.match, firsts)):
            cells = Labels(*table.distinct(index))
            spans = cells.renamed(partial(_spans, cells, table))
            offsets = Labels.constant(UTF16, len(table.lines))
            ratings = replace(rows.ratings, spans=spans, offsets=offsets, scale=ESA)
            return replace(rows, ratings=cleaned(ratings))
    return rows


def _spans(cells: Labels, table: Table, cell: str) -> str:
    try:
        return cell and dump_spans(map(span_of, json.loads(cell)))
    except (*NO_SPAN, RecursionError) as error:
        raise InputError(
            "Line {line} has spans that are not as Appraise writes them.",
            line=table.first_line(cells.among([cell])),
        ) from error


def _of_sentences(rows: Rows, warnings: list[Message]) -> Rows:
    systems = rows.ratings.system
    tutorial = systems.among(name for name in systems.names if "tutorial" in name.lower())
    whole = ~tutorial & rows.whole.renamed(str.lower).among(["true"])
    filler = ~tutorial & ~whole & rows.document.among(filter(is_filler, rows.document.names))
    if count := int(tutorial.sum()):
        warnings.append(Message("Tutorial rows dropped: {count}.", count=count))
    if count := int(whole.sum()):
        warnings.append(Message("Scores of whole documents dropped: {count}.", count=count))
    if count := int(filler.sum()):
        warnings.append(
            Message("Filler rows dropped, marked #incomplete or #dup: {count}.", count=count)
        )
    return rows.take(~(tutorial | whole | filler))


def _screens(rows: Rows) -> Labels:
    """Outside documents, an item comes again as a repeat, as a control, or beside another system.

    None of those corrects an earlier answer.
    """
    ratings, moments = rows.ratings, _moments(rows.ratings)
    screens = np.zeros(len(ratings), np.intp)
    if _is_pairwise(ratings, moments):
        shown: dict[int, set[int]] = defaultdict(set)
        for moment, system in zip(moments.tolist(), ratings.system.codes.tolist(), strict=True):
            shown[moment].add(system)
        screens = Labels.of([tuple(sorted(shown[moment])) for moment in moments.tolist()]).codes
    # Without times, each row is a showing of its own.
    showings = np.where(ratings.end > 0, moments, len(moments) + np.arange(len(moments)))
    screens = np.where(ratings.kind.among([Kind.output]), screens, showings)
    return Labels.of(np.where(rows.document.among([""]), screens, -1).tolist())


def _moments(ratings: Ratings) -> Codes:
    labels = (ratings.annotator, ratings.segment, ratings.kind)
    times = map(numbered, (ratings.start, ratings.end))
    return group(*(column.codes for column in labels), *times)[0]


def _is_pairwise(ratings: Ratings, moments: Codes) -> bool:
    """Whether rows of one moment ever differ in score."""
    timed = ratings.end > 0
    scores = group(moments[timed], numbered(ratings.score[timed]))[1]
    return len(scores) > len(np.unique(moments[timed]))


def _with_shared_ids(ratings: Ratings) -> Ratings:
    """Appraise writes an answer that systems share as several rows with the same times."""
    moments = _moments(ratings)
    if _is_pairwise(ratings, moments):
        return ratings
    shared = (ratings.end > 0) & (np.bincount(moments)[moments] > 1)
    ids = Labels.of(np.where(shared, moments + 1, 0).tolist(), lambda number: str(number or ""))
    return replace(ratings, id=ids)

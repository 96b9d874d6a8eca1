"""The columns of one ratings file: ours, WAT's or Appraise's."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from yakugo.formats.spreadsheets import Row, Sheet, Table, heading
from yakugo.languages import language_code, language_pair
from yakugo.messages import InputError
from yakugo.ratings.labels import Labels, Mask, first_rows, group
from yakugo.ratings.model import Kind, Ratings
from yakugo.tables import plain_cell

APPRAISE_KINDS = {
    Kind.output: "TGT",
    Kind.repeat: "CHK",
    Kind.reference: "REF",
    Kind.degraded: "BAD",
}
_KINDS = {s.lower(): kind.value for kind, code in APPRAISE_KINDS.items() for s in (kind, code)}
# Each field's headings, best first: in WAT's files, `Segment` is the sentence's text.
_HEADINGS = {
    "annotator": ("annotator", "user"),
    "system": ("system",),
    "segment": ("segmentid", "segment"),
    "score": ("score",),
    "kind": ("kind", "type", "itemtype"),
    "id": ("ratingid", "id"),
    "pair": ("pair", "languagepair"),
    "source": ("source",),
    "target": ("target",),
}
_REQUIRED = ("annotator", "system", "segment", "score")
_APPRAISE_FIELDS = ("annotator", "system", "segment", "kind", "source", "target", "score")


@dataclass(frozen=True)
class RatingsFile:
    ratings: Ratings
    """Every row. One that has no score has NaN."""
    pairs: Labels
    """Each row's language pair, or an empty name."""
    is_appraise: bool
    documents: Labels
    whole_document: Mask


def parse_file(data: bytes, encoding: str) -> RatingsFile:
    sheet = Sheet(data, encoding)
    if header := sheet.find(lambda cells: set(_REQUIRED) <= set(_named_columns(cells))):
        columns = _named_columns(header.cells)
        if "kind" in columns:
            # Beside our columns, a source and a target are sentences rather than languages.
            columns.pop("source", None)
        table = sheet.table_under(header)
        file = _read(table, columns, is_appraise=False)
        if not {"kind", "source"} & set(columns):
            _refuse_unmarked_controls(file, table)
        return file
    if first := sheet.find(_is_appraise_row):
        table = sheet.table(len(first.cells), below=first.line - 1)
        return _read(table, _appraise_columns(first), is_appraise=True)
    if partial := sheet.find(lambda cells: len(set(_REQUIRED) & set(_named_columns(cells))) > 1):
        raise InputError(
            "The header on line {line} lacks these columns: {names}.",
            line=partial.line,
            names=", ".join(f for f in _REQUIRED if f not in _named_columns(partial.cells)),
        )
    raise InputError(
        "It is not a ratings file. Give it the header annotator,system,segment,kind,score, "
        "or use an export of WAT's or Appraise's."
    )


def _named_columns(cells: Sequence[str]) -> dict[str, int]:
    headings = list(map(heading, cells))
    return {
        field: headings.index(name)
        for field, names in _HEADINGS.items()
        for name in reversed(names)
        if name in headings
    }


def _is_appraise_row(cells: Sequence[str]) -> bool:
    return len(cells) >= 7 and (cells[3].lower() in _KINDS or cells[6].isdigit())


def _appraise_columns(row: Row) -> dict[str, int]:
    fields = list(_APPRAISE_FIELDS)
    after_document = [cell.lower() for cell in row.cells[8:]] + ["", ""]
    if after_document[0] in ("true", "false"):
        fields += ["document", "whole"]
        if not after_document[1][:1].isdigit():
            fields.append("spans")
    fields += ["start", "end"]
    return {field: index for index, field in enumerate(fields[: len(row.cells)])}


def _read(table: Table, columns: dict[str, int], is_appraise: bool) -> RatingsFile:
    length = len(table.lines)

    def labels(field: str, default: str = "") -> Labels:
        if field not in columns:
            return Labels([default], np.zeros(length, np.intp))
        return Labels(*table.distinct(columns[field])).renamed(plain_cell)

    def times(field: str) -> np.ndarray:
        return (
            np.nan_to_num(table.numbers(columns[field])) if field in columns else np.zeros(length)
        )

    score = table.numbers(columns["score"])
    if (outside := (score < 0) | (score > 100)).any():
        raise InputError(
            "Line {line} has the score {score}, but scores run from 0 to 100.",
            line=table.first_line(outside),
            score=f"{score[outside][0]:g}",
        )
    annotator, system = labels("annotator"), labels("system")
    segment = labels("segment").renamed(_segment_name)
    for field, column in zip(_REQUIRED, (annotator, system, segment), strict=False):
        if (blank := column.among([""])).any():
            raise InputError(
                "Line {line} has nothing in the column “{column}”.",
                line=table.first_line(blank),
                column=field,
            )
    kind = labels("kind", Kind.output)
    if (unknown := kind.among(name for name in kind.names if heading(name) not in _KINDS)).any():
        raise InputError(
            "Line {line} has the kind “{kind}”. Use output, repeat, reference or degraded.",
            line=table.first_line(unknown),
            kind=kind.names[kind.codes[unknown][0]][:40],
        )
    ratings = Ratings(
        annotator,
        system,
        segment,
        kind=kind.renamed(lambda name: _KINDS[heading(name)]),
        score=score,
        id=labels("id"),
        start=times("start"),
        end=times("end"),
        batch=labels("batch"),
    )
    if {"source", "target"} <= set(columns) and "pair" not in columns:
        source, target = (labels(side).renamed(language_code) for side in ("source", "target"))
        pairs = joined(source, target, "-")
    else:
        pairs = labels("pair").renamed(lambda name: name and "-".join(language_pair(name)))
    return RatingsFile(
        ratings,
        pairs,
        is_appraise,
        # Appraise marks a document's degraded or partial copy with a suffix such as #bad.
        labels("document").renamed(lambda name: re.sub(r"(#[a-z]+\d*)+$", "", name)),
        labels("whole").renamed(str.lower).among(["true"]),
    )


def _refuse_unmarked_controls(file: RatingsFile, table: Table) -> None:
    labels = (file.ratings.annotator, file.ratings.system, file.ratings.segment, file.pairs)
    items = group(*(column.codes for column in labels))[0]
    if (again := ~first_rows(items, items)).any():
        raise InputError(
            "Line {line} rates an item a second time, and may be a control. "
            "Add the column “kind”, with output, repeat, reference or degraded.",
            line=table.first_line(again),
        )


def joined(left: Labels, right: Labels, mark: str) -> Labels:
    codes, members = group(left.codes, right.codes)
    parts = zip(left.take(members).tolist(), right.take(members).tolist(), strict=True)
    return Labels(list(map(mark.join, parts)), codes)


def _segment_name(cell: str) -> str:
    """`12` for `12.0` and `１２`, and nothing for a spreadsheet's error such as `#N/A`."""
    name = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"#[A-Z/0]{3,}[!?]?|n/a|nan", name, re.IGNORECASE):
        return ""
    return name[:-2] if name.endswith(".0") and name[:-2].isdigit() else name

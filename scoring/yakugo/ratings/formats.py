"""The columns of one ratings file: ours, WAT's or Appraise's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from yakugo.languages import language_code, language_pair
from yakugo.messages import InputError
from yakugo.ratings.labels import Labels, Mask, group
from yakugo.ratings.model import Kind, Ratings
from yakugo.spreadsheets import Row, Sheet, Table, heading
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
        table = sheet.table(len(header.cells), below=header.line).without(header)
        return _read(table, columns, is_appraise=False)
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
        return Labels.of(table.column(columns[field]), lambda cell: plain_cell(cell.strip()))

    def times(field: str) -> np.ndarray:
        return (
            np.nan_to_num(table.numbers(columns[field])) if field in columns else np.zeros(length)
        )

    def first_line(rows: Mask) -> int:
        return table.lines[rows.argmax()]

    score = np.array(table.numbers(columns["score"]))
    if (outside := (score < 0) | (score > 100)).any():
        raise InputError(
            "Line {line} has the score {score}, but scores run from 0 to 100.",
            line=first_line(outside),
            score=f"{score[outside][0]:g}",
        )
    names = {field: labels(field) for field in ("annotator", "system", "segment")}
    for field, column in names.items():
        if (blank := column.among([""])).any():
            raise InputError(
                "Line {line} has nothing in the column “{column}”.",
                line=first_line(blank),
                column=field,
            )
    kind = labels("kind", Kind.output)
    if (unknown := kind.among(name for name in kind.names if name.lower() not in _KINDS)).any():
        raise InputError(
            "Line {line} has the kind “{kind}”. Use output, repeat, reference or degraded.",
            line=first_line(unknown),
            kind=kind.names[kind.codes[unknown][0]][:40],
        )
    ratings = Ratings(
        **names,
        kind=kind.renamed(lambda name: _KINDS[name.lower()]),
        score=score,
        id=labels("id"),
        start=times("start"),
        end=times("end"),
    )
    if {"source", "target"} <= set(columns) and "pair" not in columns:
        source, target = (labels(side).renamed(language_code) for side in ("source", "target"))
        pairs = joined(source, target, "-")
    else:
        pairs = labels("pair").renamed(lambda name: name and "-".join(language_pair(name)))
    return RatingsFile(
        # A spreadsheet may have turned sentence 12 into 12.0.
        replace(ratings, segment=ratings.segment.renamed(_whole_number)),
        pairs,
        is_appraise,
        # Appraise marks a document's degraded or partial copy with a suffix such as #bad.
        labels("document").renamed(lambda name: re.sub(r"(#[a-z]+\d*)+$", "", name)),
        labels("whole").renamed(str.lower).among(["true"]),
    )


def joined(left: Labels, right: Labels, mark: str) -> Labels:
    codes, members = group(left.codes, right.codes)
    parts = zip(left.take(members).tolist(), right.take(members).tolist(), strict=True)
    return Labels(list(map(mark.join, parts)), codes)


def _whole_number(name: str) -> str:
    return name[:-2] if name.endswith(".0") and name[:-2].isdigit() else name

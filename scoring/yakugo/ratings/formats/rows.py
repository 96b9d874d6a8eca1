"""The rows of ratings files, checked, with all that they say beyond the ratings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from yakugo.formats.files import normalize, one_line
from yakugo.formats.spreadsheets import Table, heading
from yakugo.languages import language_code, language_pair
from yakugo.messages import InputError, Message
from yakugo.metrics.tokenizers import TOKENIZERS
from yakugo.post_edits.measuring import GRADES
from yakugo.ratings.labels import Codes, Labels, Mask, first_rows, group, joined
from yakugo.ratings.model import Clue, Kind, Ratings
from yakugo.ratings.offsets import UTF16, cleaned, load_spans
from yakugo.ratings.scale import ADEQUACY, Scale
from yakugo.tables import plain_cell

REQUIRED = ("annotator", "system", "segment", "score")
APPRAISE_KINDS = {
    Kind.output: "TGT",
    Kind.repeat: "CHK",
    Kind.reference: "REF",
    Kind.degraded: "BAD",
}
KINDS = {s.lower(): kind.value for kind, code in APPRAISE_KINDS.items() for s in (kind, code)} | {
    "system": Kind.output.value,
    "badref": Kind.degraded.value,
}
_EXTRAS = ("pair", "whole", "screen", "sentence", "file")

Columns = Mapping[str, int]
"""Where a table has each field of `Rating` or of `Rows`, or the languages `from` and `to`."""


@dataclass(frozen=True)
class Rows:
    """What a row does not say is an empty name, and a missing score is NaN."""

    ratings: Ratings
    pair: Labels
    whole: Labels
    """`true`, in any case, where the score is that of a whole document."""
    screen: Labels
    """Tells apart two showings of one item, so that the later is no correction of the earlier."""
    sentence: Labels
    """The source or a translation, where the file does not say which."""
    file: Labels
    warnings: list[Message] = field(default_factory=list)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        extras = (Labels.join([getattr(part, name) for part in parts]) for name in _EXTRAS)
        pair, whole, screen, sentence, file = extras
        ratings = Ratings.join([part.ratings for part in parts], None)
        return cls(ratings, pair, whole, screen, sentence, file)

    def take(self, rows: Mask) -> Self:
        if rows.all():
            return self
        extras = {name: getattr(self, name).take(rows) for name in _EXTRAS}
        return replace(self, ratings=self.ratings.take(rows), **extras)

    def having(self, **fields: Any) -> Self:
        """With these fields of its ratings replaced."""
        return replace(self, ratings=replace(self.ratings, **fields))

    @property
    def document(self) -> Labels:
        return self.ratings.document

    @property
    def repeats_segments(self) -> bool:
        """Whether a segment's name occurs in several documents."""
        named = ~self.document.among([""])
        segments = self.ratings.segment.codes[named]
        return len(group(self.document.codes[named], segments)[1]) > len(np.unique(segments))

    def named_by_document(self) -> Self:
        """Some tasks number the sentences afresh in each document."""
        if not self.repeats_segments:
            return self
        return self.having(segment=joined(self.document, self.ratings.segment, ":"))

    def items(self) -> Codes:
        """A number for each question that an annotator was asked."""
        ratings = self.ratings
        labels = (ratings.annotator, ratings.system, ratings.segment, ratings.kind, self.screen)
        return group(*(column.codes for column in labels))[0]

    def latest(self, warnings: list[Message]) -> Self:
        """From a log of every answer, the last to each question."""
        # Reversed, so that the later row wins between equal times.
        latest = first_rows(self.items()[::-1], -self.ratings.end[::-1])[::-1]
        if count := int((~latest).sum()):
            warnings.append(Message("Answers replaced by a later one: {count}.", count=count))
        return self.take(latest)

    def clues(self) -> list[Clue]:
        found: list[Clue] = []
        ratings = self.ratings
        texts = [each for each in (self.sentence, ratings.source, ratings.text) if any(each.names)]
        for text in texts or [self.sentence]:
            said = ~(self.document.among([""]) & text.among([""]))
            rows = np.flatnonzero(said & ratings.counted)
            columns = (ratings.segment, self.document, text)
            rows = rows[group(*(column.codes[rows] for column in columns))[1]]
            found += map(Clue, *(column.take(rows).tolist() for column in columns))
        return found


def columns_of(fields: Sequence[str]) -> Columns:
    return {name: index for index, name in enumerate(fields)}


def read_rows(table: Table, columns: Columns, scale: Scale = ADEQUACY) -> Rows:
    length = len(table.lines)

    def labels(name: str, default: str = "") -> Labels:
        if name not in columns:
            return Labels.constant(default, length)
        return Labels(*table.distinct(columns[name])).renamed(_plain_name)

    def as_written(name: str) -> Labels:
        """Not stripped, since spans count its characters."""
        if name not in columns:
            return labels(name)
        codes = Labels.of(table.cells[:, columns[name]].tolist())
        return codes.renamed(lambda code: plain_cell(table.texts[int(code)]))

    def times(name: str) -> np.ndarray:
        return np.nan_to_num(table.numbers(columns[name])) if name in columns else np.zeros(length)

    score = table.numbers(columns["score"]) if "score" in columns else np.full(length, np.nan)
    if (outside := ~(scale.holds(score) | np.isnan(score))).any():
        raise InputError(
            "Line {line} has the score {score}, which is outside the scale {scale}.",
            line=table.first_line(outside),
            score=f"{score[outside][0]:g}",
            scale=str(scale),
        )
    annotator, system = labels("annotator"), labels("system")
    segment = labels("segment").renamed(_segment_name)
    for name, column in zip(REQUIRED, (annotator, system, segment), strict=False):
        if (blank := column.among([""])).any():
            raise InputError(
                "Line {line} has nothing in the column “{column}”.",
                line=table.first_line(blank),
                column=name,
            )
    kind = labels("kind", Kind.output)
    if (unknown := kind.among(name for name in kind.names if heading(name) not in KINDS)).any():
        raise InputError(
            "Line {line} has the kind “{kind}”. Use output, repeat, reference or degraded.",
            line=table.first_line(unknown),
            kind=kind.names[kind.codes[unknown][0]][:40],
        )
    ratings = Ratings(
        annotator,
        system,
        segment,
        kind=kind.renamed(lambda name: KINDS[heading(name)]),
        score=score,
        id=labels("id").renamed(_whole_number),
        start=times("start"),
        end=times("end"),
        batch=labels("batch"),
        spans=_checked_spans(as_written("spans").renamed(str.strip), table),
        text=as_written("text"),
        document=labels("document"),
        domain=labels("domain"),
        damage=labels("damage"),
        source=as_written("source"),
        offsets=labels("offsets").renamed(lambda name: UTF16 if heading(name) == "utf16" else ""),
        edited=as_written("edited"),
        grade=_one_of(GRADES, labels("grade").renamed(_grade), "grade", table),
        keystrokes=_counts(labels("keystrokes").renamed(_segment_name), table),
        tokenizer=_one_of(TOKENIZERS, labels("tokenizer").renamed(str.lower), "tokenizer", table),
        tags=labels("tags").renamed(one_line),
        scale=scale,
    )
    if {"from", "to"} <= set(columns) and "pair" not in columns:
        source, target = (labels(side).renamed(language_code) for side in ("from", "to"))
        pair = joined(source, target, "-")
    else:
        pair = labels("pair").renamed(lambda name: name and "-".join(language_pair(name)))
    whole, screen, sentence, file = map(labels, _EXTRAS[1:])
    return Rows(cleaned(ratings), pair, whole, screen, sentence, file)


def _plain_name(cell: str) -> str:
    return normalize(plain_cell(cell))


def _grade(cell: str) -> str:
    return heading(_segment_name(cell)).upper()


def _one_of(allowed: Sequence[str], cells: Labels, column: str, table: Table) -> Labels:
    if (unknown := ~cells.among(["", *allowed])).any():
        raise InputError(
            "Line {line} needs one of these in the column “{column}”, or nothing: {names}.",
            line=table.first_line(unknown),
            column=column,
            names=", ".join(allowed),
        )
    return cells


def _counts(cells: Labels, table: Table) -> Labels:
    wrong = cells.among(name for name in cells.names if not re.fullmatch("[0-9]{0,9}", name))
    if wrong.any():
        raise InputError(
            "Line {line} needs a whole number of keystrokes, or none.", line=table.first_line(wrong)
        )
    return cells


def _checked_spans(cells: Labels, table: Table) -> Labels:
    for cell in cells.names:
        try:
            for span in load_spans(cell):
                one_line(span.severity + span.category + span.comment)
        except (ValueError, RecursionError) as error:
            raise InputError(
                "Line {line} has spans that cannot be read. Give a JSON list of objects, each "
                "with a start, an end and a severity.",
                line=table.first_line(cells.among([cell])),
            ) from error
    return cells


def _segment_name(cell: str) -> str:
    """`12` for `12.0` and `１２`, and nothing for a spreadsheet's error such as `#N/A`."""
    name = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"#[A-Z/0]{3,}[!?]?|n/a|nan", name, re.IGNORECASE):
        return ""
    return _whole_number(name)


def _whole_number(name: str) -> str:
    return name[:-2] if name.endswith(".0") and name[:-2].isdigit() else name

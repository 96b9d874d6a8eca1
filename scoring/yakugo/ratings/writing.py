"""Writing ratings as our CSV and as Appraise's."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np

from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo.ratings.formats.headed import SCALE_COLUMNS
from yakugo.ratings.formats.marks import MISSING, mark_of
from yakugo.ratings.formats.rows import APPRAISE_KINDS
from yakugo.ratings.labels import Floats, Labels, first_rows, group, numbered, occurrences
from yakugo.ratings.model import DETAILS, Kind, Rating, Ratings
from yakugo.ratings.offsets import load_spans, to_utf16
from yakugo.ratings.scale import ADEQUACY
from yakugo.tables import spreadsheet_cell
from yakugo.tables.cells import csv_text

_APPRAISE_LANGUAGES = {"ja": "jpn", "en": "eng", "zh": "zho", "de": "deu"}


def ratings_csv(ratings: Ratings) -> str:
    """Our format, which loses nothing but the times of plain sliders."""
    names = ("annotator", "system", "segment", "kind")
    columns: dict[str, Iterable[Any]] = {name: _cells(getattr(ratings, name)) for name in names}
    columns |= {"score": _scores(ratings), "id": _cells(ratings.id), "pair": repeat(ratings.pair)}
    texts = ("text", "edited") if ratings.are_post_edits else ()
    details = (name for name in ("batch", *DETAILS) if name in texts or ratings.has(name))
    columns |= {name: _cells(getattr(ratings, name)) for name in details}
    if (texts or ratings.has("spans")) and ratings.end.any():
        columns |= {"start": ratings.start.tolist(), "end": ratings.end.tolist()}
    if (scale := ratings.scale) != ADEQUACY:
        better = "lower" if scale.lower_is_better else "higher"
        cells = (spreadsheet_cell(scale.name), scale.lowest, scale.highest, better)
        columns |= dict(zip(SCALE_COLUMNS, map(repeat, cells), strict=True))
    return _csv([list(columns)], *columns.values())


def appraise_csv(ratings: Ratings) -> str:
    """Appraise's format, which needs `ratings.pair`. Only their times keep shared ratings one."""
    if not ratings.pair:
        raise InputError("Appraise's format needs the ratings' language pair.")
    if not ratings.scale.is_slider:
        raise InputError("Appraise's format holds only scores from 0 to 100.")
    languages = (_APPRAISE_LANGUAGES.get(code, code) for code in language_pair(ratings.pair))
    labels = (ratings.annotator, ratings.system, ratings.segment)
    # Appraise takes a second answer to an item for a correction, unless it is marked a repeat.
    items = group(*(column.codes for column in labels), ratings.kind.codes)[0]
    again = ratings.kind.among([Kind.output]) & ~first_rows(items, ratings.end)
    kinds = ratings.kind.renamed(lambda name: APPRAISE_KINDS[Kind(name)]).tolist()
    return _csv(
        [],
        *map(_cells, labels),
        np.where(again, APPRAISE_KINDS[Kind.repeat], kinds).tolist(),
        *map(repeat, languages),
        _scores(ratings),
        *(zip(*map(_esa_cells, ratings), strict=True) if ratings.has("spans") else ()),
        ratings.start.tolist(),
        _distinct_ends(ratings).tolist(),
    )


def _esa_cells(rating: Rating) -> tuple[str, bool, str]:
    """Its document, whether the score is the whole document's, and its spans."""
    marks = [
        mark_of(span if rating.offsets else to_utf16(span, rating.text), MISSING)
        | {"error_type": span.category.split("/") if span.category else None}
        for span in load_spans(rating.spans)
    ]
    is_control = rating.document and rating.kind == Kind.degraded
    document = spreadsheet_cell(f"{rating.document}#bad" if is_control else rating.document)
    return document, False, rating.spans and json.dumps(marks, separators=(",", ":"))


def _distinct_ends(ratings: Ratings) -> Floats:
    """Answers of one screen end a millisecond apart, so that none is read as a shared one."""
    moments = group(ratings.annotator.codes, ratings.segment.codes, numbered(ratings.end))[0]
    unshared = np.where(ratings.id.among([""]), np.arange(1, len(ratings) + 1), 0)
    answers, members = group(moments, ratings.answers(), unshared)
    later = occurrences(moments[members])[answers] * (ratings.end > 0)
    return ratings.end + later / 1000


def _cells(labels: Labels) -> list[str]:
    return Labels(list(map(spreadsheet_cell, labels.names)), labels.codes).tolist()


def _scores(ratings: Ratings) -> list[str]:
    return Labels.of(ratings.score.tolist(), lambda score: repr(score).removesuffix(".0")).tolist()


def _csv(header: list[Sequence[str]], *columns: Iterable[Any]) -> str:
    return csv_text(chain(header, zip(*columns, strict=False)))

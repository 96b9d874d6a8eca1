"""Writing ratings as our CSV and as Appraise's."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo.ratings.formats.headed import SCALE_COLUMNS
from yakugo.ratings.formats.rows import APPRAISE_KINDS
from yakugo.ratings.labels import Floats, Labels, first_rows, group, numbered, occurrences
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.scale import ADEQUACY
from yakugo.tables import spreadsheet_cell

_APPRAISE_LANGUAGES = {"ja": "jpn", "en": "eng", "zh": "zho", "de": "deu"}


def ratings_csv(ratings: Ratings) -> str:
    """Our format, which loses nothing that a ranking needs."""
    names = ("annotator", "system", "segment", "kind")
    columns: dict[str, Iterable[Any]] = {name: _cells(getattr(ratings, name)) for name in names}
    columns |= {"score": _scores(ratings), "id": _cells(ratings.id), "pair": repeat(ratings.pair)}
    if any(ratings.batch.present()):
        columns["batch"] = _cells(ratings.batch)
    if documents := {clue.segment: clue.document for clue in ratings.clues if clue.document}:
        columns["document"] = _cells(ratings.segment.renamed(lambda name: documents.get(name, "")))
    if (scale := ratings.scale) != ADEQUACY:
        better = "lower" if scale.lower_is_better else "higher"
        cells = (spreadsheet_cell(scale.name), scale.lowest, scale.highest, better)
        columns |= dict(zip(SCALE_COLUMNS, map(repeat, cells), strict=True))
    return _csv([list(columns)], *columns.values())


def appraise_csv(ratings: Ratings) -> str:
    """Appraise's format, which needs `ratings.pair`. Only their times keep shared ratings one."""
    if not ratings.pair:
        raise InputError("Appraise's format needs the ratings' language pair.")
    if ratings.scale != ADEQUACY:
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
        ratings.start.tolist(),
        _distinct_ends(ratings).tolist(),
    )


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
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(header)
    writer.writerows(zip(*columns, strict=False))
    return text.getvalue()

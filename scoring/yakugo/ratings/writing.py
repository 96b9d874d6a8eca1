"""Writing ratings as our CSV and as Appraise's."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo.ratings.formats import APPRAISE_KINDS
from yakugo.ratings.labels import Labels, first_rows, group
from yakugo.ratings.model import Kind, Ratings
from yakugo.tables import spreadsheet_cell

_APPRAISE_LANGUAGES = {"ja": "jpn", "en": "eng", "zh": "zho", "de": "deu"}


def ratings_csv(ratings: Ratings) -> str:
    """Our format, which loses nothing that a ranking needs."""
    header = ("annotator", "system", "segment", "kind", "score", "id", "pair")
    names = map(_cells, (ratings.annotator, ratings.system, ratings.segment, ratings.kind))
    return _csv([header], *names, _scores(ratings), _cells(ratings.id), repeat(ratings.pair))


def appraise_csv(ratings: Ratings) -> str:
    """Appraise's format, which needs `ratings.pair`. Only their times keep shared ratings one."""
    if not ratings.pair:
        raise InputError("Appraise's format needs the ratings' language pair.")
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
        ratings.end.tolist(),
    )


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

"""Ratings that are post-edits: their words, their scores, and the effort that they took."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo.metrics.tokenizers import Tokenizer
from yakugo.post_edits.measuring import PostEdit, tokenizer_for, tokenizer_named
from yakugo.ratings.labels import Floats, Labels, means
from yakugo.ratings.model import Kind, Rating, Ratings
from yakugo.ratings.scale import HTER

if TYPE_CHECKING:
    from yakugo.post_edits.system import SystemEdits

UNNAMED_EDITOR = "post-editor"


@cache
def tokenizer_of(pair: str, side: int) -> Tokenizer:
    return tokenizer_for(language_pair(pair)[side])


def edit_of(rating: Rating, pair: str | None) -> PostEdit:
    if rating.tokenizer:
        tokenizer = tokenizer_named(rating.tokenizer)
    elif pair:
        tokenizer = tokenizer_of(pair, side=1)
    else:
        raise InputError("Splitting post-edits into words needs their language pair. Name it.")
    return PostEdit(*tokenizer([rating.text, rating.edited]))


def as_post_edits(edits: "SystemEdits", system: str, pair: str | None) -> Ratings:
    """One system's, with its lines for segments."""
    rows = (
        Rating(UNNAMED_EDITOR, system, line, Kind.output, each.hter, tokenizer=edits.tokenizer.name)
        for line, each in enumerate(edits.sentences, 1)
    )
    texts: dict[str, Any] = {name: Labels.of(lines) for name, lines in edits.texts.items()}
    return replace(Ratings.of(rows, pair, HTER), **texts)


def require_post_edits(ratings: Ratings) -> None:
    if not ratings.are_post_edits:
        raise InputError("These ratings are not post-edits.")


def each_post_edit(ratings: Ratings) -> Iterator[tuple[Rating, PostEdit]]:
    """To learn from: each answer that counts, once, unless its texts are withheld or empty."""
    require_post_edits(ratings)
    for rating in ratings.take(ratings.counted & ratings.once):
        if rating.text or rating.edited:
            yield rating, edit_of(rating, ratings.pair)


def with_rates(ratings: Ratings, pair: str | None) -> Floats:
    """The scores, with the HTER of each post-edit whose file gave none."""
    rows = np.isnan(ratings.score) & ~ratings.edited.among([""])
    score = ratings.score.copy()
    score[rows] = [edit_of(rating, pair).hter for rating in ratings.take(rows)]
    return score


def editing_seconds(ratings: Ratings) -> Floats:
    """Each row's, or NaN where it is unknown."""
    return np.where(ratings.end > ratings.start, ratings.end - ratings.start, np.nan)


def efforts(ratings: Ratings) -> tuple[Floats, Floats]:
    """Each system's mean seconds and keystrokes for a post-edit, over those that tell."""
    size = len(ratings.system.names)
    if not ratings.are_post_edits:
        return np.full(size, np.nan), np.full(size, np.nan)
    counts = np.array([float(name or "nan") for name in ratings.keystrokes.names])

    def by_system(values: Floats) -> Floats:
        rows = ratings.counted & ~np.isnan(values)
        return means(ratings.system.codes[rows], values[rows], size)

    return by_system(editing_seconds(ratings)), by_system(counts[ratings.keystrokes.codes])

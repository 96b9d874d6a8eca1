"""What an estimator learns from: translations with people's scores, or their errors, or both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from yakugo.messages import InputError
from yakugo.post_edits.changes import bad_places
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.offsets import load_spans
from yakugo.ratings.post_edits import edit_of
from yakugo.ratings.ranking import standardise
from yakugo.ratings.spans import MAJOR, MINOR, SOURCE_ERROR

Place = tuple[int, int]


class Example(NamedTuple):
    source: str
    output: str
    pair: str
    score: float | None = None
    """Higher is better, on any scale: only its rank among those of its pair and kind counts."""
    bad_spans: Sequence[Place] | None = None
    """The output's errors, in code points. With None, nobody looked for any."""
    kind: str = "rating"


def examples_of(ratings: Ratings, kind: str = "") -> list[Example]:
    """One for each rated translation whose texts are known, over all who rated it.

    Sliders are standardised by annotator. A word is BAD if anyone marked it or edited it away.
    """
    if not ratings.pair:
        raise InputError("These ratings do not say their language pair. Name it.")
    scores = standardise(ratings) if ratings.scale.is_slider else ratings.score
    answers: dict[tuple[str, str], list[tuple[Rating, float]]] = defaultdict(list)
    rows = ratings.counted & ratings.once
    for rating, score in zip(ratings.take(rows), scores[rows] * ratings.scale.sign, strict=True):
        if rating.source and rating.text:
            answers[rating.source, rating.text].append((rating, score))
    found = []
    for (source, output), own in answers.items():
        known = [score for _, score in own if not np.isnan(score)]
        marked = [rating for rating, _ in own if rating.spans or ratings.are_post_edits]
        spans = sorted({place for rating in marked for place in _errors(rating, ratings)})
        if known or marked:
            labels = fmean(known) if known else None, spans if marked else None
            found.append(Example(source, output, ratings.pair, *labels, kind or ratings.scale.name))
    return found


def _errors(rating: Rating, ratings: Ratings) -> Iterator[Place]:
    if ratings.are_post_edits:
        yield from bad_places(rating.text, edit_of(rating, ratings.pair))
    for span in load_spans(rating.spans):
        is_error = span.counts_as in (MINOR, MAJOR) and span.category != SOURCE_ERROR
        if is_error and not span.in_source and span.start is not None and span.end is not None:
            yield span.start, span.end

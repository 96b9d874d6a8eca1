"""Ratings as a Python caller gives them: read from files, as a data frame, or as tuples."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from yakugo.formats.frames import FRAME, as_csv, is_frame
from yakugo.messages import InputError
from yakugo.ratings.model import Kind, Rating, Ratings

if TYPE_CHECKING:
    from pandas import DataFrame

    Given: TypeAlias = Ratings | DataFrame | Iterable[Sequence[Any]]


def as_ratings(given: "Given") -> Ratings:
    if isinstance(given, Ratings):
        return given
    if is_frame(given):
        from yakugo.ratings.reading import parse_ratings

        return parse_ratings([(FRAME, as_csv(given))])
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise _wrong_shape()
    rows: list[Any] = list(given)
    if any(issubclass(kind, str | bytes | Mapping) for kind in set(map(type, rows))):
        raise _wrong_shape()
    try:
        if not set(map(len, rows)) <= set(range(5, len(Rating._fields) + 1)):
            raise _wrong_shape()
        ratings = Ratings.of(rows)
    except (TypeError, ValueError, IndexError) as error:
        raise _wrong_shape() from error
    if (wrong := ~(ratings.kind.among(Kind) & ratings.scale.holds(ratings.score))).any():
        raise InputError(
            "Rating {number} needs a score on the scale {scale}, and the kind output, repeat, "
            "reference or degraded.",
            number=int(wrong.argmax()) + 1,
            scale=str(ratings.scale),
        )
    return ratings


def _wrong_shape() -> InputError:
    return InputError(
        "Give ratings as read_ratings returns them, as a data frame, or as tuples of annotator, "
        "system, segment, kind and score."
    )

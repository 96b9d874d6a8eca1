"""pandas' data frames, in and out. Nothing imports pandas until a caller asks for a frame."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from yakugo.messages import InputError
from yakugo.tables import Row

if TYPE_CHECKING:
    from pandas import DataFrame

FRAME = "The data frame"
"""Stands for the file's name in messages. Its first row is line 2."""


def is_frame(given: object) -> bool:
    return hasattr(given, "columns") and hasattr(given, "to_csv")


def as_csv(frame: Any) -> bytes:
    """A frame becomes a file, so that it is cleaned and checked as any other."""
    if frame.columns.nlevels > 1:
        raise InputError("The data frame has several rows of headings. Give it one.")
    is_labelled = any(frame.index.names) or frame.index.inferred_type == "string"
    has_index = is_labelled and not set(frame.index.names) & set(frame.columns)
    has_header = frame.columns.inferred_type != "integer"
    return frame.to_csv(index=has_index, header=has_header).encode()


def to_frame(keys: Sequence[str], rows: Iterable[Row]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame([[row.get(key) for key in keys] for row in rows], columns=list(keys))

"""Rows that are given twice, as by two exports of a campaign that was still running."""

from collections.abc import Sequence

import numpy as np

from yakugo.messages import Message
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.labels import first_rows, group, numbered, occurrences
from yakugo.ratings.model import Ratings


def without_overlap(rows: Rows, names: Sequence[str], warnings: list[Message]) -> Rows:
    """A row counts as often as the file that has it most often, so true repeats all count."""
    if len(rows.file.present()) < 2:
        return rows
    ratings = rows.ratings
    files = np.array(rows.file.names, np.intp)[rows.file.codes]
    labels = [ratings.annotator, ratings.system, ratings.segment, ratings.kind]
    # These tell rows apart only where every row has them.
    optional = (ratings.id, rows.document, rows.screen)
    labels += [column for column in optional if not column.among([""]).any()]
    numbers = [ratings.score, *([ratings.end] if (ratings.end > 0).all() else [])]
    alike = group(*(column.codes for column in labels), *map(numbered, numbers))[0]
    is_new = first_rows(group(alike, occurrences(group(alike, files)[0]))[0], files)
    warnings += [
        Message(
            "Rows of {file} that an earlier file already has, counted once: {count}.",
            file=names[file],
            count=count,
        )
        for file, count in enumerate(np.bincount(files[~is_new]).tolist())
        if count
    ]
    return rows.take(is_new)


def without_copies(ratings: Ratings, warnings: list[Message]) -> Ratings:
    """Within one file, only an id can tell a copy from a true repeat."""
    if ratings.once.all():
        return ratings
    rows = group(ratings.answers(), ratings.system.codes)[0]
    keep = first_rows(rows, rows) | ratings.id.among([""])
    if count := int((~keep).sum()):
        warnings.append(Message("Rows dropped for being listed twice: {count}.", count=count))
    return ratings.take(keep)

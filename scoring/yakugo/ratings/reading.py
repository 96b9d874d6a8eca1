"""Reading ratings from any number of files, in any mix of formats."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from yakugo.formats.files import FilePath
from yakugo.messages import InputError, Message, naming
from yakugo.ratings.formats import parse_files
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.mlqe_files import files_at
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.labels import Labels
from yakugo.ratings.language_pairs import chosen_pair
from yakugo.ratings.model import Ratings
from yakugo.ratings.overlap import without_copies, without_overlap
from yakugo.ratings.post_edits import with_rates
from yakugo.ratings.scale import ADEQUACY, Scale
from yakugo.ratings.spans import ESA


def read_ratings(*paths: FilePath, pair: str | None = None, encoding: str = "utf-8") -> Ratings:
    """`parse_ratings`, of files on disk. A folder stands for the post-edits in it."""
    files = (file for path in paths for file in files_at(path))
    return parse_ratings(files, pair=pair, encoding=encoding)


def parse_ratings(
    files: Iterable[tuple[str, bytes]], *, pair: str | None = None, encoding: str = "utf-8"
) -> Ratings:
    """The ratings in some files, each given as its name and its bytes.

    Files of several language pairs are refused, unless `pair` says which to keep. Whatever is
    dropped is counted in the result's `warnings`.
    """
    names: list[str] = []
    parsed: list[tuple[Format, Rows]] = []
    for name, form, rows in parse_files(files, encoding):
        parsed.append(
            (form, replace(rows, file=Labels.constant(str(len(names)), len(rows.ratings))))
        )
        names.append(name)
    warnings = [warning for _, rows in parsed for warning in rows.warnings]
    pair, spellings = chosen_pair([rows.pair for _, rows in parsed], pair, warnings)

    by_format: dict[tuple[Format, Scale], list[Rows]] = defaultdict(list)
    for name, (form, rows) in zip(names, parsed, strict=True):
        rows = rows.take(rows.pair.among(spellings))
        if rows.ratings.are_post_edits:  # Their scores tell the rows of overlapping files apart.
            with naming(name):
                rows = rows.having(score=with_rates(rows.ratings, pair))
        by_format[form, rows.ratings.scale].append(rows)
    settled = [
        form.settle(without_overlap(Rows.join(parts), names, warnings), warnings)
        for (form, _), parts in by_format.items()
    ]
    if not (settled := [rows for rows in settled if len(rows.ratings)]):
        raise _nothing_rated()
    scale = _common_scale(settled, names)
    rows = without_overlap(Rows.join(settled), names, warnings) if settled[1:] else settled[0]
    if unanswered := int(np.isnan(rows.ratings.score).sum()):
        warnings.append(Message("Rows dropped for having no score: {count}.", count=unanswered))
        rows = rows.take(~np.isnan(rows.ratings.score))
    ratings = without_copies(rows.ratings, warnings)
    if not ratings.counted.any():
        raise _nothing_rated()
    return replace(ratings, pair=pair, scale=scale, clues=rows.clues(), warnings=warnings)


def _common_scale(parts: list[Rows], names: list[str]) -> Scale:
    """ESA's slider is that of direct assessment, so the two may be ranked together."""
    scales = [rows.ratings.scale for rows in parts]
    if set(scales) == {ADEQUACY, ESA}:
        return ESA
    files = [names[int(rows.file.present()[0])] for rows in parts]
    for name, scale in zip(files, scales, strict=True):
        if scale != scales[0]:
            with naming(name):
                raise InputError("Its scores are on another scale than {file}'s.", file=files[0])
    return scales[0]


def _nothing_rated() -> InputError:
    return InputError("There are no ratings of a system's output.")

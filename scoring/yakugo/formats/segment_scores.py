"""Systems' scores by segment: a table with a header, or mt-metrics-eval's `.seg.score`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np

from yakugo.formats.column_names import SEGMENT, SYSTEM, named_columns
from yakugo.formats.files import first_lines
from yakugo.formats.spreadsheets import Row, Sheet, Table, heading, looks_like_number
from yakugo.limits import check_file_size
from yakugo.messages import InputError, examples
from yakugo.metrics.arrays import Floats, Integers
from yakugo.metrics.batched import LARGEST
from yakugo.tables import plain_cell

_HEADINGS = {"system": SYSTEM, "segment": SEGMENT}
_SCORES = ("score", "scores", "segmentscore", "segscore")
_SPACED = re.compile(r"\s*[^\s,;|]+ +[^\s,;|]+\s*")


def name_in(file_name: str) -> str:
    """The metric that a file is named for. mt-metrics-eval adds the references that it read."""
    name = PurePath(file_name).name
    return re.sub(r"(-(src|all|ref[\w.]*))?\.seg\.score$|\.(?i:csv|tsv|txt)$", "", name)


class SegmentScores:
    """A system's rows are checked only when it is asked for, since a file may hold others."""

    def __init__(self, data: bytes, metric: str = "", encoding: str = "utf-8") -> None:
        """`metric` names the column of scores, where a table has several."""
        check_file_size(len(data))
        sheet = Sheet(data, encoding)
        if header := sheet.find(_is_header):
            table, (system, segment, score) = sheet.table_under(header), _columns(header, metric)
        else:
            table, (system, segment, score) = _pairs(sheet), (0, None, 1)
        if not len(table.lines):
            raise InputError("It holds no scores.")
        self._lines, self._scores = table.lines, table.numbers(score)
        self._segments = None if segment is None else table.numbers(segment)
        rows = defaultdict(list)
        for index, name in enumerate(table.column(system)):
            rows[plain_cell(name)].append(index)
        if "" in rows:
            raise InputError("Line {line} names no system.", line=int(table.lines[rows[""][0]]))
        self._rows: dict[str, Integers] = {name: np.array(each) for name, each in rows.items()}

    @property
    def systems(self) -> list[str]:
        """Without those that have no score at all, as mt-metrics-eval lists the unscored."""
        return [name for name, rows in self._rows.items() if not np.isnan(self._scores[rows]).all()]

    def of(self, system: str, length: int) -> Floats:
        """A score for each line of the test set: a mean of fewer could not be compared."""
        rows = self._rows[system]
        if (lacking := ~(abs(self._scores[rows]) < LARGEST)).any():
            raise InputError(
                "Line {line} has no score, but {system} needs one for every segment.",
                line=int(self._lines[rows[lacking.argmax()]]),
                system=system,
            )
        if self._segments is not None:
            rows = self._in_order(system, rows, self._segments[rows], length)
        if len(rows) != length:
            raise InputError(
                "It has {found} scores for {system}, but the test set has {expected} segments.",
                found=len(rows),
                system=system,
                expected=length,
            )
        return self._scores[rows]

    def _in_order(self, system: str, rows: Integers, numbers: Floats, length: int) -> Integers:
        """Every segment must be there, so it is plain whether they count from 0 or from 1."""
        places = numbers - (0 if 0 in numbers else 1)
        is_wrong = ~np.isin(places, np.arange(length))
        is_first = np.isin(np.arange(len(rows)), np.unique(places, return_index=True)[1])
        if (is_wrong := is_wrong | ~is_first).any():
            raise InputError(
                "Line {line} repeats a segment of {system}, or names none. Number each system's"
                " segments from 1 to {length}.",
                line=int(self._lines[rows[is_wrong.argmax()]]),
                system=system,
                length=length,
            )
        if missing := np.setdiff1d(np.arange(length), places).tolist():
            raise InputError(
                "{system} has no score for these segments: {segments}.",
                system=system,
                segments=examples(missing),
            )
        return rows[places.argsort()]


def _is_header(cells: Sequence[str]) -> bool:
    """A system may itself be called `System`."""
    has_names = sum(map(bool, cells)) > 1 and not any(map(looks_like_number, cells))
    return has_names and "system" in named_columns(cells, _HEADINGS)


def _columns(header: Row, metric: str) -> tuple[int, int | None, int]:
    """Those of the system, the segment and the score. No other could give an order or a score."""
    cells, found = header.cells, named_columns(header.cells, _HEADINGS)
    system, segment = found["system"], found.get("segment")
    others = [place for place, cell in enumerate(cells) if cell and place not in (system, segment)]
    for names in ([heading(metric)], _SCORES):
        if named := [place for place in others if heading(cells[place]) in names]:
            break
    else:
        named = others
    if len(named) != 1 or (segment is None and len(others) > 1):
        raise InputError(
            "Head one column each “system”, “segment” and “score”. Its columns are: {names}.",
            names=", ".join(filter(None, cells))[:400],
        )
    return system, segment, named[0]


def _pairs(sheet: Sheet) -> Table:
    """A system and a score on each line. mt-metrics-eval parts them by any white space."""
    if all(map(_SPACED.fullmatch, first_lines(sheet.text, 5))):
        return Table.of(enumerate(map(str.split, sheet.text.split("\n")), 1), 2).without(["", ""])
    first = sheet.find(any)
    if first and (len(first.cells) < 2 or any(first.cells[2:])):
        raise InputError(
            "Give it the header “system,segment,score”, or else just a system and a score on each"
            " line, as in mt-metrics-eval."
        )
    return sheet.table(2)

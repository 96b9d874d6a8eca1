"""A table with a row for each system, and a column for the human score and for each metric."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yakugo.correlation.results import ScoredSystem
from yakugo.formats.files import FilePath, read_bytes
from yakugo.formats.spreadsheets import Sheet, Table, heading, looks_like_number
from yakugo.messages import InputError, naming
from yakugo.tables import plain_cell

# Time and memory grow with the square of this.
MOST_SYSTEMS = 2000
_WORST_MQM = 25
_NAME_HEADINGS = ("system", "systemname", "name", "model", "team")
_TRACK_HEADINGS = ("track", "pair", "languagepair", "langpair", "lp", "direction")
_SUMMARIES = ("total", "grandtotal", "sum", "average", "avg", "mean", "合計", "平均")
_NO_METRIC = re.compile(r"|#|id|index|no\.?|year|unnamed:\d+")


def read_systems(
    path: FilePath,
    human: str,
    *,
    metrics: Sequence[str] = (),
    track: str | None = None,
    encoding: str = "utf-8",
    lower_is_better: bool | None = None,
) -> list[ScoredSystem]:
    """`parse_systems`, of a file on disk."""
    with naming(path):
        return parse_systems(
            read_bytes(path),
            human,
            metrics=metrics,
            track=track,
            encoding=encoding,
            lower_is_better=lower_is_better,
        )


def parse_systems(
    data: bytes,
    human: str,
    *,
    metrics: Sequence[str] = (),
    track: str | None = None,
    encoding: str = "utf-8",
    lower_is_better: bool | None = None,
) -> list[ScoredSystem]:
    """The systems of a table. `human`, `metrics` and `track` name its columns.

    By default every other column of numbers is a metric, and a column `track` or `pair` holds the
    tracks. Where a lower human score is better, as MQM's is, it is negated.
    """
    titles, table = _table(Sheet(data, encoding), human)
    headings = list(map(heading, titles))

    def column(name: str) -> int:
        if heading(name) not in headings:
            raise _no_column(name, titles)
        if headings.count(heading(name)) > 1:
            raise InputError("Several columns are called “{name}”. Rename one.", name=name)
        return headings.index(heading(name))

    def first(names: Sequence[str]) -> int | None:
        return next((headings.index(name) for name in names if name in headings), None)

    def texts(index: int | None) -> list[str]:
        cells = [""] * len(table.lines) if index is None else table.column(index)
        return [plain_cell(cell) for cell in cells]

    numeric = [i for i in range(len(titles)) if _holds_numbers(texts(i))]
    tracks = column(track) if track else first(_TRACK_HEADINGS)
    names = first(_NAME_HEADINGS)
    if names is None:
        names = next((i for i in range(len(titles)) if i not in (*numeric, tracks)), None)
    chosen = list(map(column, [metrics] if isinstance(metrics, str) else metrics)) or [
        column(titles[i])
        for i in numeric
        if i not in (names, tracks, column(human)) and not _NO_METRIC.fullmatch(headings[i])
    ]
    if not chosen:
        raise InputError("It has no column of numbers to set against “{human}”.", human=human)
    if (summary := np.array([heading(name) in _SUMMARIES for name in texts(names)])).any():
        raise InputError(
            "Line {line} is a total or an average, not a system. Remove it.",
            line=table.first_line(summary),
        )
    scores = {titles[i]: table.numbers(i).tolist() for i in chosen}
    rated = table.numbers(column(human))
    if _is_mqm(human, rated) if lower_is_better is None else lower_is_better:
        rated = 0 - rated
    rows = zip(texts(names), rated.tolist(), texts(tracks), strict=True)
    return [
        ScoredSystem(name or str(i + 1), score, {m: each[i] for m, each in scores.items()}, track)
        for i, (name, score, track) in enumerate(rows)
    ]


def _is_mqm(title: str, scores: NDArray[np.float64]) -> bool:
    """As a sum of errors. Other tables give it negated already, or as a quality out of 100."""
    return "mqm" in heading(title) and not ((scores < 0) | (scores > _WORST_MQM)).any()


def _table(sheet: Sheet, human: str) -> tuple[list[str], Table]:
    header = sheet.find(
        lambda cells: sum(map(bool, cells)) > 1 and heading(human) in map(heading, cells)
    )
    if header is None:
        width = max(Counter(len(row.cells) for row in sheet.rows()).most_common(1), default=(0, 0))[
            0
        ]
        likely = sheet.find(lambda cells: len(cells) == width and sum(map(bool, cells)) > 1)
        if likely is None:
            raise InputError("It is not a table. Give it a header, and a row for each system.")
        raise _no_column(human, likely.cells)
    table = sheet.table_under(header)
    if not 1 <= len(table.lines) <= MOST_SYSTEMS:
        raise InputError(
            "It has {count} rows. Give it one for each system, up to {most}.",
            count=len(table.lines),
            most=MOST_SYSTEMS,
        )
    return list(map(plain_cell, header.cells)), table


def _holds_numbers(cells: list[str]) -> bool:
    """One number is enough, so that a slip in a metric's column is refused rather than skipped."""
    return any(map(looks_like_number, cells))


def _no_column(name: str, titles: Sequence[str]) -> InputError:
    return InputError(
        "It has no column “{name}”. Its columns are: {names}.",
        name=name,
        names=", ".join(filter(None, titles))[:400],
    )

"""A table with a column for the human score and for each metric, by system or by segment."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence

from yakugo.correlation.directions import NEGATED, counts_errors
from yakugo.correlation.results import ScoredSystem
from yakugo.correlation.segment_tables import systems_of
from yakugo.formats.column_names import SEGMENT, SYSTEM, named_columns
from yakugo.formats.files import FilePath, read_bytes
from yakugo.formats.spreadsheets import Sheet, Table, heading, looks_like_number
from yakugo.messages import InputError, naming
from yakugo.ratings.labels import Labels
from yakugo.tables import plain_cell

# Time and memory grow with the square of this.
MOST_SYSTEMS = 2000
_HEADINGS = {
    "system": SYSTEM,
    "track": ("track", "pair", "languagepair", "langpair", "lp", "direction"),
    "segment": SEGMENT,
    "domain": ("domain",),
    "document": ("document", "documentid", "doc", "docid"),
}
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
    negate: Collection[str] = (),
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
            negate=negate,
        )


def parse_systems(
    data: bytes,
    human: str,
    *,
    metrics: Sequence[str] = (),
    track: str | None = None,
    encoding: str = "utf-8",
    lower_is_better: bool | None = None,
    negate: Collection[str] = (),
) -> list[ScoredSystem]:
    """The systems of a table. `human`, `metrics` and `track` name its columns.

    By default every other column of numbers is a metric, and a column `track` or `pair` holds the
    tracks. With a column `segment`, each row is one translation. A score where lower is better is
    negated: MQM, HTER, TER and the like, and the metrics named in `negate`.
    """
    titles, table = _table(Sheet(data, encoding), human)
    headings = list(map(heading, titles))

    def column(name: str) -> int:
        if heading(name) not in headings:
            raise _no_column(name, titles)
        if headings.count(heading(name)) > 1:
            raise InputError("Several columns are called “{name}”. Rename one.", name=name)
        return headings.index(heading(name))

    def labels(index: int | None) -> Labels:
        if index is None:
            return Labels.constant("", len(table.lines))
        return Labels(*table.distinct(index)).renamed(plain_cell)

    numeric = [i for i in range(len(titles)) if _holds_numbers(labels(i).names)]
    found = named_columns(titles, _HEADINGS)
    tracks, names = column(track) if track else found.get("track"), found.get("system")
    places = {name: found.get(name) for name in ("segment", "domain", "document")}
    if places["segment"] is None:
        places = {}
    taken = (tracks, column(human), *places.values())
    if names is None:
        names = next((i for i in range(len(titles)) if i not in (*numeric, *taken)), None)
    if not 1 <= len(table.lines) <= (math.inf if places else MOST_SYSTEMS):
        raise InputError(
            "It has {count} rows. Give it one for each system, up to {most}.",
            count=len(table.lines),
            most=MOST_SYSTEMS,
        )
    chosen = list(map(column, [metrics] if isinstance(metrics, str) else metrics)) or [
        column(titles[i])
        for i in numeric
        if i not in (names, *taken) and not _NO_METRIC.fullmatch(headings[i])
    ]
    if not chosen:
        raise InputError("It has no column of numbers to set against “{human}”.", human=human)
    systems = labels(names)
    if (summary := systems.among(n for n in systems.names if heading(n) in _SUMMARIES)).any():
        raise InputError(
            "Line {line} is a total or an average, not a system. Remove it.",
            line=table.first_line(summary),
        )
    scores, negated = {}, set(map(column, [negate] if isinstance(negate, str) else negate))
    for index in chosen:
        title, values = titles[index], table.numbers(index)
        is_turned = index in negated or counts_errors(title, values)
        scores[NEGATED * is_turned + title] = 0 - values if is_turned else values
    rated = table.numbers(column(human))
    if counts_errors(human, rated) if lower_is_better is None else lower_is_better:
        rated = 0 - rated
    if places:
        columns = {"system": systems, "track": labels(tracks)}
        columns |= {name: labels(index) for name, index in places.items()}
        if (unnamed := columns["segment"].among([""])).any():
            raise InputError("Line {line} names no segment.", line=table.first_line(unnamed))
        return systems_of(columns, rated, scores)
    rows = zip(systems.tolist(), rated.tolist(), labels(tracks).tolist(), strict=True)
    return [
        ScoredSystem(name or str(i + 1), score, {m: float(v[i]) for m, v in scores.items()}, track)
        for i, (name, score, track) in enumerate(rows)
    ]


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
    return list(map(plain_cell, header.cells)), sheet.table_under(header)


def _holds_numbers(cells: list[str]) -> bool:
    """One number is enough, so that a slip in a metric's column is refused rather than skipped."""
    return any(map(looks_like_number, cells))


def _no_column(name: str, titles: Sequence[str]) -> InputError:
    return InputError(
        "It has no column “{name}”. Its columns are: {names}.",
        name=name,
        names=", ".join(filter(None, titles))[:400],
    )

"""A table's columns and cells, and the table as CSV."""

import csv
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from types import SimpleNamespace
from typing import Any

Row = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    digits: int | None = None
    """Decimals shown to a reader; None for text."""

    def show(self, row: Row) -> str:
        value = row.get(self.key)
        if value is None:
            return ""
        return str(value) if self.digits is None else f"{value:z.{self.digits}f}"


def spreadsheet_cell(value: Any) -> Any:
    """Quote text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _is_formula(value) else value


def plain_cell(text: str) -> str:
    """Undo `spreadsheet_cell`."""
    return text[1:] if text.startswith("'") and _is_formula(text) else text


def _is_formula(text: str) -> bool:
    """Or looks like a quoted one, which must be quoted again to read back as it was."""
    return text.lstrip("'").startswith(_FORMULA_STARTS)


def to_csv(keys: Sequence[str], rows: Iterable[Row]) -> str:
    """A header of keys, then the rows with their numbers unrounded."""
    cells = ([spreadsheet_cell(row.get(key)) for key in keys] for row in rows)
    return csv_text(chain([list(map(spreadsheet_cell, keys))], cells))


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    """Lines end in LF. They are written with CRLF, so that a cell with a lone CR is quoted."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return "".join([f"{line[:-2]}\n" for line in lines])


Interval = tuple[float, float]


def interval_cells(key: str, interval: Interval | None, digits: int) -> dict[str, object]:
    """`KEY_low` and `KEY_high` for a program to read, and `KEY_span` for a person."""
    if interval is None:
        return {}
    low, high = interval
    span = f"[{low:z.{digits}f}, {high:z.{digits}f}]"
    return {f"{key}_low": low, f"{key}_high": high, f"{key}_span": span}


def rank_span(ranks: Sequence[int] | None) -> str:
    """`2–4`, or `1` where the best and the worst rank are the same."""
    return "–".join(map(str, dict.fromkeys(ranks or ())))


def text_width(text: str) -> int:
    """In Latin letters, or the columns of a terminal."""
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Me", "Cf") for c in text)

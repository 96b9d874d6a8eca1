"""Tables as CSV and LaTeX, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Row = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LATEX = {
    **{symbol: f"\\{symbol}" for symbol in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    # After a row's closing \\, these would be read as its options.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "–": "--",
    "\n": " ",
}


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
        return str(value) if self.digits is None else f"{value:.{self.digits}f}"


def spreadsheet_cell(value: Any) -> Any:
    """Quote text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def plain_cell(text: str) -> str:
    """Undo `spreadsheet_cell`."""
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def to_csv(keys: Sequence[str], rows: Iterable[Row]) -> str:
    """A header of keys, then the rows with their numbers unrounded."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, keys))
    writer.writerows([spreadsheet_cell(row.get(key)) for key in keys] for row in rows)
    return text.getvalue()


def latex_text(text: str) -> str:
    unligated = re.sub("-(?=-)", "-\0", text)
    return "".join(_LATEX.get(character, character) for character in unligated).replace("\0", "{}")


def to_latex(columns: Sequence[Column], rows: Iterable[Row]) -> str:
    """A booktabs table. Neighbouring rows whose `cluster` differs get a rule between them."""

    def line(cells: Iterable[str]) -> str:
        return " & ".join(map(latex_text, cells)) + r" \\"

    alignment = "".join("l" if column.digits is None else "r" for column in columns)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", line(c.title for c in columns)]
    cluster = object()
    for row in rows:
        if row.get("cluster") != cluster:
            cluster = row.get("cluster")
            lines.append(r"\midrule")
        lines.append(line(column.show(row) for column in columns))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


Interval = tuple[float, float]


def interval_cells(key: str, interval: Interval | None, digits: int) -> dict[str, object]:
    """`KEY_low` and `KEY_high` for a program to read, and `KEY_span` for a person."""
    if interval is None:
        return {}
    low, high = interval
    span = f"[{low:.{digits}f}, {high:.{digits}f}]"
    return {f"{key}_low": low, f"{key}_high": high, f"{key}_span": span}

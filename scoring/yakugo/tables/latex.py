"""A table for a paper: it fits the line, and says what it needs."""

import re
from collections.abc import Iterable, Sequence

from yakugo.tables.cells import Column, Row, text_width
from yakugo.tables.latex_text import FONT_COMMAND, latex_text

_LONGEST_LINE = 22
"""Of a name, in Latin letters. A longer one is wrapped."""
_MOST_INTERVALS_BESIDE = 2
"""With more, each stands below its figure."""


def to_latex(
    columns: Sequence[Column],
    rows: Iterable[Row],
    comment: str = "",
    above: Sequence[Sequence[tuple[str, int]]] = (),
) -> str:
    """A booktabs table. Neighbouring rows whose `cluster` differs get a rule between them.

    A column whose key ends in `_span` is the interval of the one before it, and is set smaller.
    `above` has rows of headings over the columns' own: each a title, and how many columns it spans.
    """
    figures = [column for column in columns if not _is_interval(column)]
    is_stacked = len(columns) - len(figures) > _MOST_INTERVALS_BESIDE
    shown = figures if is_stacked else columns
    lines = [r"\toprule", *map(_spanning, above), _line(map(_heading, shown))]
    cluster = object()
    for row in rows:
        if row.get("cluster") != cluster:
            cluster = row.get("cluster")
            lines.append(r"\midrule")
        lines.append(_line(_cell(column, row) for column in shown))
        if is_stacked and any(below := _intervals_below(columns, row)):
            lines[-1] += "[-2pt]"
            lines.append(_line(below))
    alignment = "".join("l" if column.digits is None else "r" for column in shown)
    table = "\n".join(lines)
    return "\n".join(
        [
            *([f"% {_one_line(comment)}"] if comment else []),
            *_needs(table),
            r"\begingroup\small\setlength{\tabcolsep}{3pt}\noindent",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{@{{}}{alignment}@{{}}}}",
            table,
            r"\bottomrule",
            r"\end{tabular}}\endgroup",
            "",
        ]
    )


def _needs(table: str) -> list[str]:
    fonts = sorted(set(re.findall(re.escape(FONT_COMMAND) + r"\{.*?\}\{(.*?)\}", table)))
    if not fonts:
        return [r"% Needs \usepackage{booktabs,graphicx}, with any engine, such as pdfLaTeX."]
    return [
        r"% Needs XeLaTeX and \usepackage{booktabs,graphicx,fontspec}, for the fonts "
        + ", ".join(fonts)
        + ".",
        rf"% To use the document's own fonts instead: \newcommand{{{FONT_COMMAND}}}[2]{{}}",
        rf"\providecommand{{{FONT_COMMAND}}}[2]{{\fontspec[#1]{{#2}}}}%",
    ]


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\0-\x1f\x7f]", " ", text).split())


def _is_interval(column: Column) -> bool:
    return column.key.endswith("_span")


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _spanning(headings: Sequence[tuple[str, int]]) -> str:
    cells, rules, last = [], "", 0
    for title, count in headings:
        cells.append(rf"\multicolumn{{{count}}}{{c}}{{{_wrapped(title)}}}")
        rules += rf"\cmidrule(lr){{{last + 1}-{last + count}}}" if title else ""
        last += count
    return _line(cells) + rules


def _heading(column: Column) -> str:
    if _is_interval(column):
        return _small(latex_text(column.title))
    words = column.title.split()
    if column.digits is None or len(words) < 2 or text_width(column.title) < 10:
        return _wrapped(column.title)
    halves = (" ".join(half) for half in (words[: len(words) // 2], words[len(words) // 2 :]))
    return r"\shortstack[r]{" + r"\\".join(map(_wrapped, halves)) + "}"


def _cell(column: Column, row: Row) -> str:
    text = column.show(row)
    if column.digits is None and not _is_interval(column):
        return _wrapped(text)
    number = latex_text(text.replace("-", "−"))
    return _small(number) if _is_interval(column) else number


def _intervals_below(columns: Sequence[Column], row: Row) -> list[str]:
    cells: list[str] = []
    for column in columns:
        if _is_interval(column):
            cells[-1] = _cell(column, row)
        else:
            cells.append("")
    return cells


def _small(text: str) -> str:
    return text and rf"{{\scriptsize {text}}}"


def _wrapped(text: str) -> str:
    if text_width(text) <= _LONGEST_LINE:
        return latex_text(text)
    return rf"\parbox[t]{{11em}}{{\raggedright {latex_text(text, may_break=True)}\strut}}"

"""How commands print: results to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, Any

import typer

from yakugo.messages import Progress
from yakugo.tables import Column, Row, text_width, to_csv, to_latex

# Users' text must not move a terminal's cursor.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    latex = "latex"


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
EncodingOption = Annotated[str, typer.Option(help="The files' encoding, such as shift_jis.")]


def note(text: object) -> None:
    print(text, file=sys.stderr)


def warn(text: object) -> None:
    note(f"Warning: {text}")


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    from rich import console, progress

    errors = console.Console(stderr=True)
    with progress.Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_result(form: Format, whole: Any, columns: Sequence[Column], rows: Sequence[Row]) -> None:
    """Print `whole` as JSON, or its rows in any other format."""
    if form is Format.json:
        print_json(whole)
    elif form is Format.csv:
        print(to_csv([column.key for column in columns], rows), end="")
    elif form is Format.latex:
        print(to_latex(columns, rows), end="")
    else:
        print_table(columns, rows)


def print_json(whole: Any, indent: int | None = 2) -> None:
    print(json.dumps(whole, ensure_ascii=False, indent=indent, allow_nan=False))


def print_table(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    """Aligned columns. A narrow terminal may wrap a line, but no name or number is shortened.

    rich's tables take a millisecond a row, and a list of failures can have thousands.
    """
    lines = [[column.title for column in columns]]
    lines += [[column.show(row).translate(_CONTROLS) for column in columns] for row in rows]
    widths = [max(map(text_width, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    for line in lines:
        cells = (
            cell + padding if column.digits is None else padding + cell
            for column, cell, width in zip(columns, line, widths, strict=True)
            for padding in [" " * (width - text_width(cell))]
        )
        print("  ".join(cells).rstrip())

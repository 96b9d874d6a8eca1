"""How commands print: results to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from yakugo.tables import Column, Row, to_csv, to_latex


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


def print_result(form: Format, whole: Any, columns: Sequence[Column], rows: Sequence[Row]) -> None:
    """Print `whole` as JSON, or its rows in any other format."""
    if form is Format.json:
        print(json.dumps(whole, ensure_ascii=False, indent=2, allow_nan=False))
    elif form is Format.csv:
        print(to_csv([column.key for column in columns], rows), end="")
    elif form is Format.latex:
        print(to_latex(columns, rows), end="")
    else:
        print_table(columns, rows)


def print_table(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(column.title, justify="left" if column.digits is None else "right")
    for row in rows:
        table.add_row(*(column.show(row) for column in columns))
    # A narrow terminal may wrap a line, but must never shorten a name or a number.
    Console(markup=False, emoji=False, highlight=False, width=10_000).print(table)

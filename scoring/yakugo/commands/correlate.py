"""`yakugo correlate`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yakugo.commands.output import (
    EncodingOption,
    Format,
    FormatOption,
    note,
    print_result,
    print_table,
    warn,
)
from yakugo.messages import InputError
from yakugo.tables import Column, Row, interval_cells

if TYPE_CHECKING:
    from yakugo.correlation.results import Correlations

app = typer.Typer()


class View(StrEnum):
    metrics = "metrics"
    pairs = "pairs"
    systems = "systems"


_PAIR_COLUMNS = (
    Column("a", "Metric"),
    Column("b", "Against"),
    Column("n", "n", 0),
    Column("difference", "Lead in Spearman", 3),
    Column("difference_span", "95% interval"),
    Column("p", "p", 3),
    Column("pearson_difference", "In Pearson", 3),
    Column("pearson_p", "p", 3),
    Column("kendall_difference", "In Kendall", 3),
    Column("kendall_p", "p", 3),
)


@app.command()
def correlate(
    table: Annotated[Path, typer.Argument(help="A CSV or TSV file with a row for each system.")],
    human: Annotated[str, typer.Option(help="The column of human scores.")],
    metric: Annotated[
        list[str] | None,
        typer.Option(help="A metric's column. Repeat it for more. Default: all other numbers."),
    ] = None,
    track: Annotated[
        str | None, typer.Option(help="The column of tracks, if it is not called track or pair.")
    ] = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(help="A system to leave out. Repeat it for more.")
    ] = None,
    lower_is_better: Annotated[
        bool | None,
        typer.Option(
            "--lower-is-better/--higher-is-better",
            help="Of the human scores. Default: lower for errors in a column called MQM.",
        ),
    ] = None,
    show: Annotated[
        View | None,
        typer.Option(case_sensitive=False, help="Print only this table. JSON holds all three."),
    ] = None,
    form: FormatOption = Format.table,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Show how well each metric agrees with the human scores."""
    from yakugo.correlation import reading
    from yakugo.correlation.correlate import correlate as correlate_systems

    systems = reading.read_systems(
        table,
        human,
        metrics=metric or (),
        track=track,
        encoding=encoding,
        lower_is_better=lower_is_better,
    )
    if unknown := set(leave_out or ()) - {system.name for system in systems}:
        raise InputError("No system is called “{name}”.", name=min(unknown))
    result = correlate_systems(systems, leave_out=leave_out or ())
    for warning in result.warnings:
        warn(warning)
    if not result.systems:
        raise InputError("No system with a human score is left.")
    if all(system.human is not None and system.human <= 0 for system in result.systems):
        note("The human scores are negative, so the one nearest zero is the best.")
    print_result(form, result.to_json(), *_table(result, show or View.metrics, form))
    if show is None and form is Format.table:
        print()
        # With nothing to test, the points themselves say most.
        print_table(*_table(result, View.pairs if result.pairs else View.systems, form))


def _table(result: "Correlations", view: View, form: Format) -> tuple[list[Column], list[Row]]:
    if view is View.systems:
        return _points(result)
    parts = [("pooled", result), *result.tracks.items()]
    rows: list[Row] = [
        {**row, "track": track, "cluster": number}
        for number, (track, part) in enumerate(parts)
        for row in (_pair_rows(part) if view is View.pairs else _metric_rows(part))
    ]
    columns = [Column("track", "Track")] if result.tracks else []
    for column in _PAIR_COLUMNS if view is View.pairs else result.COLUMNS:
        if form is Format.csv and column.key.endswith("_span"):
            columns += [Column(column.key.replace("_span", end), "") for end in ("_low", "_high")]
        else:
            columns.append(column)
    if any(row.get("note") for row in rows):
        columns.append(Column("note", "Note"))
    return columns, rows


def _points(result: "Correlations") -> tuple[list[Column], list[Row]]:
    columns = [Column("track", "Track")] if result.tracks else []
    columns += [Column("system", "System"), Column("human score", "Human score", 3)]
    columns += [Column(metric.name, metric.name, 3) for metric in result.metrics]
    return columns, [
        {"track": point.track, "system": point.name, "human score": point.human, **point.metrics}
        for point in result.systems
    ]


def _metric_rows(part: "Correlations") -> list[Row]:
    return [
        row | {"note": "too few to judge" if row["too_few"] else _constant(row["spearman"])}
        for row in part.rows()
    ]


def _constant(coefficient: float | None) -> str:
    return "constant" if coefficient is None else ""


def _pair_rows(part: "Correlations") -> list[Row]:
    return [vars(pair) | interval_cells("difference", pair.interval, 3) for pair in part.pairs]

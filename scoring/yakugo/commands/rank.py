"""`yakugo rank`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yakugo.commands.output import EncodingOption, Format, FormatOption, note, print_result, warn
from yakugo.messages import InputError
from yakugo.ratings.methods import Method
from yakugo.tables import Column, Row

if TYPE_CHECKING:
    from yakugo.ratings.results import Ranking

app = typer.Typer()


class View(StrEnum):
    systems = "systems"
    pairs = "pairs"
    annotators = "annotators"


_PAIR_COLUMNS = (
    Column("a", "System"),
    Column("b", "Ranked below it"),
    Column("difference", "Difference", 3),
    Column("p", "p", 4),
    Column("significant", "Significant"),
)


def _annotator_columns(digits: int) -> tuple[Column, ...]:
    return (
        Column("name", "Annotator"),
        Column("ratings", "Ratings", 0),
        Column("mean", "Mean", digits),
        Column("repeat_gap", "Gap on repeats", digits),
        Column("pairs", "Degraded pairs", 0),
        Column("drop", "Drop", digits),
        Column("p", "p", 4),
        Column("verdict", "Verdict"),
    )


@app.command()
def rank(
    ratings: Annotated[
        list[Path],
        typer.Argument(
            help="Yakugo's, Appraise's, Pearmut's, Google's MQM, MLQE-PE's, WAT's or WMT's files."
        ),
    ],
    method: Annotated[
        Method | None,
        typer.Option(
            case_sensitive=False,
            help="wmt21 standardises over controls too, and tests on all sentences. wmt24 averages"
            " raw scores by domain, and mean by sentence alone.",
            show_default="mean for post-edits, wmt24 for error spans, else appraise",
        ),
    ] = None,
    documents: Annotated[
        Path | None,
        typer.Option(help="The test set's domain and document on each line, for wmt24."),
    ] = None,
    pair: Annotated[
        str | None, typer.Option(help="The language pair to rank, if the files hold several.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="An annotator to leave out. Repeat it for more.")
    ] = None,
    exclude_unreliable: Annotated[
        bool, typer.Option("--exclude-unreliable", help="Leave out all who fail the control items.")
    ] = False,
    show: Annotated[
        View, typer.Option(case_sensitive=False, help="The table to print. JSON holds all three.")
    ] = View.systems,
    form: FormatOption = Format.table,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Rank systems by their human ratings."""
    from yakugo.formats.documents import read_documents
    from yakugo.ratings import ranking, reading

    found = reading.read_ratings(*ratings, pair=pair, encoding=encoding)
    listed = read_documents(documents, encoding) if documents else None
    if unknown := set(exclude or ()) - set(found.annotator.names):
        raise InputError("No annotator is called “{name}”.", name=min(unknown))
    result = ranking.rank(
        found,
        method,
        documents=listed,
        exclude=exclude or (),
        exclude_unreliable=exclude_unreliable,
    )
    if not result.systems:
        raise InputError("No ratings are left without the excluded annotators.")
    for warning in result.warnings:
        warn(warning)
    print_result(form, result.to_json(), *_table(result, show, form))
    _summarise(result, has_domains=bool(listed) or found.has("domain"))


def _table(result: "Ranking", view: View, form: Format) -> tuple[tuple[Column, ...], list[Row]]:
    if view is View.pairs:
        return _PAIR_COLUMNS, list(map(vars, result.pairs))
    if view is View.annotators:
        return _annotator_columns(result.scale.digits), list(map(vars, result.annotators))
    if form is Format.csv:
        return tuple(Column(key, key) for key in result.csv_keys), list(result.rows())
    return result.paper_columns if form is Format.latex else result.columns, list(result.rows())


def _summarise(result: "Ranking", has_domains: bool) -> None:
    if result.scale.lower_is_better:
        note(f"\n{result.scale.name}: lower is better.")
    if result.method is Method.wmt24 and not has_domains:
        note("\nRanked by wmt24 as one domain. --documents gives each segment its own.")
    verdicts = [annotator.verdict.value for annotator in result.annotators]
    note(
        f"\nAnnotators: {verdicts.count('reliable')} reliable, "
        f"{verdicts.count('unreliable')} unreliable, "
        f"{verdicts.count('unknown')} with too few controls to tell; "
        f"{len(result.excluded)} left out."
    )
    agreement = result.agreement
    if agreement.alpha is not None and agreement.alpha_z is not None:
        note(
            f"Agreement (Krippendorff's alpha, {agreement.items:,} translations): "
            f"{agreement.alpha:.3f} raw, {agreement.alpha_z:.3f} standardised."
        )

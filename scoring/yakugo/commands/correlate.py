"""`yakugo correlate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yakugo.commands.correlate_display import View, print_correlations
from yakugo.commands.metric_options import MetricCommands, MetricOptions, commands_of, options_of
from yakugo.commands.output import EncodingOption, Format, FormatOption, warn
from yakugo.messages import InputError
from yakugo.ratings.methods import Method

if TYPE_CHECKING:
    from yakugo.correlation.results import ScoredSystem

app = typer.Typer()


def _of_table(*names: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(*names, help=help, rich_help_panel="For a table")


def _of_outputs(help: str) -> typer.models.OptionInfo:
    return typer.Option(help=help, rich_help_panel="For outputs and their ratings")


@app.command()
def correlate(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="A CSV or TSV table with a row for each system, or for each system and segment."
            " With --ratings, the systems' outputs."
        ),
    ],
    human: Annotated[
        str | None, typer.Option(help="The column of human scores. With --ratings, mean or z.")
    ] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option(
            help="A metric's column; by default, all other numbers. With --ratings, a metric to"
            " add to the quick ones, such as ter or bertscore. Repeat it for more."
        ),
    ] = None,
    track: Annotated[
        str | None, _of_table(help="The column of tracks, if it is not called track or pair.")
    ] = None,
    lower_is_better: Annotated[
        bool | None,
        _of_table(
            "--lower-is-better/--higher-is-better",
            help="Of the human scores. Default: lower for errors in a column called MQM or HTER.",
        ),
    ] = None,
    negate: Annotated[
        list[str] | None,
        _of_table(help="A metric where lower is better. TER, WER, CER and MetricX are known."),
    ] = None,
    ratings: Annotated[
        list[Path] | None, _of_outputs("A file that yakugo rank reads. Repeat it for more.")
    ] = None,
    ref: Annotated[list[Path] | None, _of_outputs("A reference. Repeat it for more.")] = None,
    lang: Annotated[str | None, _of_outputs("The outputs' language, such as ja.")] = None,
    src: Annotated[Path | None, _of_outputs("The source.")] = None,
    terms: Annotated[Path | None, _of_outputs("Term lists or term pairs.")] = None,
    glossary: Annotated[Path | None, _of_outputs("In place of terms.")] = None,
    documents: Annotated[Path | None, _of_outputs("Each line's domain, a tab and an id.")] = None,
    match: Annotated[str | None, _of_outputs("literal, or lemma to meet inflected terms.")] = None,
    tokenize: Annotated[str | None, _of_outputs("BLEU's tokeniser.")] = None,
    pair: Annotated[str | None, _of_outputs("The language pair, if ratings hold several.")] = None,
    method: Annotated[Method | None, _of_outputs("As for yakugo rank.")] = None,
    first_line: Annotated[
        int | None, _of_outputs("What the ratings call line 1, if they do not show it: 0 or 1.")
    ] = None,
    metric_command: MetricCommands = None,
    metric_option: MetricOptions = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(help="A system to leave out. Repeat it for more.")
    ] = None,
    show: Annotated[
        View | None, typer.Option(case_sensitive=False, help="Print only this table.")
    ] = None,
    form: FormatOption = Format.table,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Show how well each metric agrees with people, and which metrics the data cannot separate."""
    from yakugo.correlation.correlate import correlate as correlate_systems

    systems: list[ScoredSystem]
    if ratings:
        from yakugo.correlation.rated_outputs import score_rated
        from yakugo.ratings.reading import read_ratings

        if track or negate or lower_is_better is not None:
            raise InputError("--track, --negate and --lower-is-better are only for a table.")
        if not (ref and lang):
            raise InputError("To score the rated outputs, give --ref and --lang too.")
        systems = score_rated(
            files,
            ref,
            terms,
            lang,
            read_ratings(*ratings, pair=pair, encoding=encoding),
            source=src,
            documents=documents,
            glossary=glossary,
            match=match or "literal",
            tokenize=tokenize,
            metrics=[name for names in metric or () for name in names.split(",")],
            metric_commands=commands_of(metric_command),
            metric_options=options_of(metric_option),
            human=human or "mean",
            method=method,
            first_line=first_line,
            encoding=encoding,
        )
    else:
        from yakugo.correlation.reading import read_systems

        scoring = (ref, lang, src, terms, glossary, documents, match, tokenize, pair, method)
        if len(files) > 1 or any(scoring) or metric_command or metric_option:
            raise InputError("Give one table of scores, or give outputs with --ratings.")
        if human is None:
            raise InputError("Name the table's column of human scores with --human.")
        systems = read_systems(
            files[0],
            human,
            metrics=metric or (),
            track=track,
            encoding=encoding,
            lower_is_better=lower_is_better,
            negate=negate or (),
        )
    if unknown := set(leave_out or ()) - {system.name for system in systems}:
        raise InputError("No system is called “{name}”.", name=min(unknown))
    result = correlate_systems(systems, leave_out=leave_out or ())
    for warning in result.warnings:
        warn(warning)
    if not result.systems:
        raise InputError("No system with a human score is left.")
    print_correlations(result, show, form)

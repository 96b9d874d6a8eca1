"""`yakugo score`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import Format, FormatOption

app = typer.Typer()


@app.command()
def score(
    outputs: Annotated[
        list[Path], typer.Argument(help="Plain text, ASPEC, WMT XML or WMT25 JSON Lines.")
    ],
    ref: Annotated[list[Path], typer.Option(help="A reference. Repeat it for more.")],
    lang: Annotated[str, typer.Option(help="The outputs' language, such as ja.")],
    terms: Annotated[
        Path | None,
        typer.Option(help="Term lists or term pairs. A WMT25 reference brings its own."),
    ] = None,
    src: Annotated[Path | None, typer.Option(help="The source, for closer checks.")] = None,
    tokenize: Annotated[
        str | None,
        typer.Option(
            help="BLEU's tokeniser: 13a, ja-mecab, zh, char, intl or none.",
            show_default="ja-mecab for ja, zh for zh, else 13a",
        ),
    ] = None,
    significance: Annotated[
        bool, typer.Option("--significance", help="Test every pair, and rank in clusters.")
    ] = False,
    metric: Annotated[
        list[str] | None,
        typer.Option(help="Also compute ribes, window-overlap or ter. Repeat it for more."),
    ] = None,
    failures: Annotated[
        bool, typer.Option("--failures", help="List each missing term, and any near miss's cause.")
    ] = False,
    case_sensitive: Annotated[
        bool, typer.Option("--case-sensitive", help="Meet a term only in its own letter case.")
    ] = False,
    whole_words: Annotated[
        bool, typer.Option("--whole-words", help="Do not meet a term inside a longer word.")
    ] = False,
    form: FormatOption = Format.table,
    encoding: Annotated[
        str, typer.Option(help="The outputs' encoding, such as shift_jis.")
    ] = "utf-8",
    ref_encoding: Annotated[
        str, typer.Option(help="That of the references, terms and source.")
    ] = "utf-8",
) -> None:
    """Score outputs by Exact+BLEU, exact match, term recall, BLEU and chrF."""
    # The process is short and makes no cycles, so collecting would only cost time.
    gc.disable()
    from yakugo import scoring
    from yakugo.commands.cores import map_on_cores
    from yakugo.commands.score_display import print_report

    report = scoring.score(
        outputs,
        ref,
        terms,
        lang,
        source=src,
        tokenize=tokenize,
        case_sensitive=case_sensitive,
        whole_words=whole_words,
        metrics=[name for names in metric or () for name in names.split(",")],
        significance=significance,
        encoding=encoding,
        reference_encoding=ref_encoding,
        mapper=map_on_cores,
    )
    print_report(report, form, failures)
    gc.freeze()  # Python would collect once more as it exits.

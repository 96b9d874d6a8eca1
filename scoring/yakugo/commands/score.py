"""`yakugo score`."""

import gc
import math
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from yakugo.commands.metric_options import MetricCommands, MetricOptions, commands_of, options_of
from yakugo.commands.output import Format, FormatOption

app = typer.Typer()

_MOST_PROCESSES = 8
_inherited: list[Callable[[Any], Any]] = []


@app.command()
def score(
    outputs: Annotated[
        list[Path],
        typer.Argument(help="Text, ASPEC, or WMT's XML, SGML or JSON. - is standard input."),
    ],
    ref: Annotated[list[Path], typer.Option(help="A reference. Repeat it for more.")],
    lang: Annotated[str, typer.Option(help="The outputs' language, such as ja.")],
    terms: Annotated[
        Path | None,
        typer.Option(help="Term lists or term pairs. A WMT25 reference brings its own."),
    ] = None,
    glossary: Annotated[
        Path | None,
        typer.Option(help="In place of terms: CSV, TSV, TBX or WMT's JSON. It needs the source."),
    ] = None,
    src: Annotated[Path | None, typer.Option(help="The source, for closer checks.")] = None,
    src_lang: Annotated[
        str | None, typer.Option(help="The source's language, where a file has several.")
    ] = None,
    documents: Annotated[
        Path | None, typer.Option(help="A document list: each line's domain, a tab and an id.")
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(help="A task's metrics and rule: wat, wmt25, wmt25-documents or wmt26."),
    ] = None,
    match: Annotated[
        str | None,
        typer.Option(help="literal, or lemma to meet inflected terms.", show_default="literal"),
    ] = None,
    tokenize: Annotated[
        str | None,
        typer.Option(
            help="BLEU's tokeniser: 13a, ja-mecab, ko-mecab, zh, char, intl or none.",
            show_default="by the language's script",
        ),
    ] = None,
    significance: Annotated[
        bool, typer.Option("--significance", help="Test every pair, and rank in clusters.")
    ] = False,
    metric: Annotated[
        list[str] | None,
        typer.Option(help="Also compute this metric, such as chrf++ or exact-chrf. Repeat it."),
    ] = None,
    metric_command: MetricCommands = None,
    metric_option: MetricOptions = None,
    rank_by: Annotated[
        str | None,
        typer.Option(help="The metric that ranks.", show_default="Exact+BLEU; BLEU without terms"),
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
    from yakugo.commands.score_display import print_report

    report = scoring.score(
        outputs,
        ref,
        terms,
        lang,
        source=src,
        documents=documents,
        glossary=glossary,
        source_language=src_lang,
        preset=preset,
        match=match,
        tokenize=tokenize,
        case_sensitive=case_sensitive,
        whole_words=whole_words,
        metrics=[name for names in metric or () for name in names.split(",")],
        metric_commands=commands_of(metric_command),
        metric_options=options_of(metric_option),
        rank_by=rank_by,
        significance=significance,
        encoding=encoding,
        reference_encoding=ref_encoding,
        mapper=_map_on_cores,
    )
    print_report(report, form, failures)
    gc.freeze()  # Python would collect once more as it exits.


def _map_on_cores(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterable[Any]:
    """In forked processes, which inherit the function with its indexes, and so start at once.

    Forking is safe only on Linux and without other threads, so the library does not do it.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (count := min(cores, len(items), _MOST_PROCESSES)) < 2:
        return map(function, items)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    own = math.ceil(len(items) / count)  # This process works too, which saves starting another.
    with ProcessPoolExecutor(
        count - 1, get_context("fork"), _inherited.append, (function,)
    ) as pool:
        others = pool.map(_call_inherited, items[own:], chunksize=own)
        return [*map(function, items[:own]), *others]


def _call_inherited(item: Any) -> Any:
    return _inherited[0](item)

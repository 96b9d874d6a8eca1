"""`yakugo translate`: run a reference system on a test set."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import EncodingOption, note, progress_bar, warn
from yakugo.messages import InputError
from yakugo_baselines.systems import DEFAULT_BEAM, SYSTEMS, find_system, require_torch

app = typer.Typer()


class Inline(StrEnum):
    APPEND = "append"
    REPLACE = "replace"


@app.command()
def translate(
    src: Annotated[Path, typer.Option(help="The source, one sentence a line.")],
    pair: Annotated[str, typer.Option(help="The languages, such as ja-en.")],
    terms: Annotated[
        Path | None, typer.Option(help="Term lists (.dic) or term pairs (.jsonl).")
    ] = None,
    system: Annotated[str, typer.Option(help=f"One of {', '.join(SYSTEMS)}.")] = "leca+dba",
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="A model's folder, or its name on the Hugging Face hub. Several make an ensemble.",
            show_default="the bundled ja-en and en-ja model",
        ),
    ] = None,
    beam: Annotated[int, typer.Option(min=1, help="Hypotheses for each sentence.")] = DEFAULT_BEAM,
    prefix: Annotated[
        str | None, typer.Option(help="Text to put before each source, as T5 expects.")
    ] = None,
    inline: Annotated[
        Inline, typer.Option(help="Whether an inline term follows or replaces its source term.")
    ] = Inline.APPEND,
    case_sensitive: Annotated[
        bool, typer.Option("--case-sensitive", help="A term must keep its case.")
    ] = False,
    whole_words: Annotated[
        bool, typer.Option("--whole-words", help="A term must not be part of a longer word.")
    ] = False,
    device: Annotated[
        str | None, typer.Option(help="Such as cpu or cuda:1.", show_default="a GPU if any")
    ] = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Translate with a reference system, and print a line for each source line."""
    from yakugo.formats.files import read_lines
    from yakugo.formats.term_files import read_terms
    from yakugo.languages import language_pair
    from yakugo.terms import TermRule

    chosen, (_, target) = find_system(system), language_pair(pair)
    if terms is None and chosen.needs_terms:
        raise InputError("{system} needs terms. Name their file with --terms.", system=chosen.name)
    sources = read_lines(src, encoding)
    lists, pairs = read_terms(terms, target, len(sources), encoding) if terms else (None, None)
    require_torch()
    from yakugo_baselines.translator import Translator

    translator = Translator(pair, model or (), prefix=prefix, inline=inline.value, device=device)
    rule = TermRule(target, case_sensitive, whole_words)
    with progress_bar(chosen.name) as progress:
        result = translator.translate(
            sources, lists, system, pairs=pairs, beam=beam, rule=rule, progress=progress
        )
    sys.stdout.buffer.write("".join(f"{output}\n" for output in result.outputs).encode())
    sys.stdout.flush()
    for warning in result.warnings:
        warn(warning)
    met = f" {len(sources) - len(result.unmet)} meet all their terms." if terms else ""
    note(f"Translated {len(sources)} lines in {result.seconds:.1f} s on {result.device}.{met}")

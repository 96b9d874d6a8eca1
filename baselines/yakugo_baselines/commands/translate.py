"""`yakugo translate`: run a reference system on a test set."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import EncodingOption, note, progress_bar, warn
from yakugo.messages import InputError
from yakugo_baselines.systems import DEFAULT_BEAM, SYSTEMS, find_system

app = typer.Typer()


class Inline(StrEnum):
    APPEND = "append"
    REPLACE = "replace"


@app.command()
def translate(
    src: Annotated[Path, typer.Option(help="The source, in any format that `score` reads, or -.")],
    pair: Annotated[str, typer.Option(help="The languages, such as ja-en.")],
    terms: Annotated[
        Path | None, typer.Option(help="Term lists (.dic) or term pairs (.jsonl).")
    ] = None,
    glossary: Annotated[
        Path | None, typer.Option(help="In place of terms: its entries that each source has.")
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(SYSTEMS)}.", show_default="the model's best"),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="A model's folder, its name on the Hugging Face hub, or an OpenAI-compatible "
            "server's URL#NAME, with any key in YAKUGO_API_KEY. Several make an ensemble.",
            show_default="the best on offer for the pair",
        ),
    ] = None,
    beam: Annotated[int, typer.Option(min=1, help="Hypotheses for each sentence.")] = DEFAULT_BEAM,
    prefix: Annotated[
        str | None, typer.Option(help="Text to put before each source, as T5 expects.")
    ] = None,
    prompt: Annotated[
        Path | None, typer.Option(help="A file with the prompt for a language model.")
    ] = None,
    documents: Annotated[
        Path | None, typer.Option(help="Each line's document, so that a prompt has context.")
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
    match: Annotated[str, typer.Option(help="literal, or lemma to let terms inflect.")] = "literal",
    device: Annotated[
        str | None, typer.Option(help="Such as cpu or cuda:1.", show_default="a GPU if any")
    ] = None,
    exact: Annotated[
        bool,
        typer.Option("--exact", help="Run a pretrained model in float32, with the whole beam."),
    ] = False,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Translate with a reference system, and print a line for each source line."""
    from yakugo.formats.files import read_lines
    from yakugo.formats.given import read_test_set
    from yakugo.languages import language_pair
    from yakugo.terms import TermRule
    from yakugo_baselines.prompts import check_prompt
    from yakugo_baselines.translator import Translator

    chosen, languages = find_system(system) if system else None, language_pair(pair)
    rule = TermRule(languages[1], case_sensitive, whole_words, match)
    data = read_test_set(
        rule,
        source=src,
        terms=terms,
        documents=documents,
        glossary=glossary,
        source_language=languages[0],
        encoding=encoding,
    )
    has_terms = bool(terms or glossary) or any(data.terms)
    if chosen and chosen.needs_terms and not has_terms:
        raise InputError("{system} needs terms. Name their file with --terms.", system=chosen.name)
    template = check_prompt("\n".join(read_lines(prompt, encoding))) if prompt else None
    translator = Translator(
        pair,
        model or [_default_model(languages)],
        prefix=prefix,
        inline=inline.value,
        device=device,
        exact=exact,
    )
    with progress_bar("Translating") as progress:
        result = translator.translate(
            data.sources or [],
            data.terms,
            system,
            pairs=data.term_pairs,
            documents=data.documents,
            prompt=template,
            beam=beam,
            rule=rule,
            progress=progress,
        )
    sys.stdout.buffer.write("".join(f"{output}\n" for output in result.outputs).encode())
    sys.stdout.flush()
    for warning in result.warnings:
        warn(warning)
    count = len(result.outputs)
    met = f" {count - len(result.unmet)} meet all their terms." if has_terms else ""
    note(
        f"Translated {count} lines with {result.system} in {result.seconds:.1f} s "
        f"on {result.device}.{met}"
    )
    if result.tokens:
        note("The server read {read:,} tokens and wrote {written:,}.".format(**result.tokens))


def _default_model(languages: tuple[str, str]) -> str:
    """A download is announced, with the others on offer."""
    from yakugo_baselines.catalog import default_model, offered_models

    best = default_model(languages)
    if best.gigabytes:
        for model in offered_models(languages):
            opening = "Using" if model == best else "Also on offer: --model"
            note(f"{opening} {model.source} ({model.licence}, {model.gigabytes} GB).")
    return best.source

"""`yakugo hter` and `yakugo post-edits`."""

from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import (
    EncodingOption,
    Format,
    FormatOption,
    note,
    print_json,
    print_result,
    warn,
)
from yakugo.messages import InputError
from yakugo.tables import Column

app = typer.Typer()

_OUT_HELP = "A folder or a .zip file for MLQE-PE's layout, or a .csv file for Yakugo's ratings."
_COUNTS = (Column("hter", "HTER", 4), Column("edits", "Edits", 0), Column("words", "Words", 0))
_SYSTEM_COLUMNS = (
    Column("name", "System"),
    *_COUNTS,
    Column("sentences", "Sentences", 0),
    Column("unchanged", "Unchanged", 0),
)
_SENTENCE_COLUMNS = (Column("line", "Line", 0), *_COUNTS, Column("tags", "Tags"))


@app.command()
def hter(
    output: Annotated[Path, typer.Argument(help="A system's output. - is standard input.")],
    edited: Annotated[Path, typer.Option(help="Its post-edits, line for line.")],
    lang: Annotated[str, typer.Option(help="Their language, such as de.")],
    tokenize: Annotated[
        str | None,
        typer.Option(
            help="13a, ja-mecab, ko-mecab, zh, char, intl, or none for tokenised text.",
            show_default="by the language's script",
        ),
    ] = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Print a row for each sentence. JSON always does.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help=f"Also write the post-edits. {_OUT_HELP}")
    ] = None,
    src: Annotated[Path | None, typer.Option(help="The source, to be written with them.")] = None,
    src_lang: Annotated[str | None, typer.Option(help="Its language, to tokenise it.")] = None,
    form: FormatOption = Format.table,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Measure how much an output was post-edited, and tag its words."""
    from yakugo.formats.files import name_of
    from yakugo.languages import language_code
    from yakugo.post_edits import system

    if src and not out:
        raise InputError("--src is only for writing the post-edits. Name a place with --out.")
    if src and not src_lang and tokenize != "none":
        raise InputError("The source is tokenised too. Name its language with --src-lang.")
    pair = src_lang and f"{language_code(src_lang)}-{language_code(lang)}"
    result = system.hter(output, edited, lang, source=src, tokenize=tokenize, encoding=encoding)
    name = Path(name_of(output)).stem
    if out:
        from yakugo.ratings.post_edits import as_post_edits
        from yakugo.ratings.writing_post_edits import write_post_edits

        write_post_edits(as_post_edits(result, name, pair), out)
    for warning in result.warnings:
        warn(warning)
    if form is Format.json:
        print_json(result.to_json(), indent=None)  # Else each tag would take a line.
    elif sentences:
        gaps = [Column("gaps", "Gaps")] if form is Format.csv else []
        print_result(form, None, [*_SENTENCE_COLUMNS, *gaps], result.rows())
    else:
        print_result(form, None, _SYSTEM_COLUMNS, [{"name": name} | result.totals()])
    if form is not Format.json:
        note(f"\nThe mean of the sentences' rates; lower is better. {result.signature}")


@app.command("post-edits")
def post_edits(
    files: Annotated[
        list[Path],
        typer.Argument(help="Yakugo's ratings, or MLQE-PE's files, folders or archives."),
    ],
    out: Annotated[Path, typer.Option(help=_OUT_HELP)],
    pair: Annotated[
        str | None, typer.Option(help="Their languages, such as en-de, if the files do not say.")
    ] = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Convert post-edits between Yakugo's ratings and MLQE-PE's layout."""
    from yakugo.ratings.reading import read_ratings
    from yakugo.ratings.writing_post_edits import write_post_edits

    ratings = read_ratings(*files, pair=pair, encoding=encoding)
    for warning in ratings.warnings:
        warn(warning)
    write_post_edits(ratings, out)
    note(f"Wrote {ratings.counted.sum():,} post-edits to {out}.")

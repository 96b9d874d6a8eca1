"""`yakugo terms`: make term lists from a parallel test set."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yakugo.commands.output import EncodingOption, note, print_table, progress_bar, warn
from yakugo.formats.term_files import format_term_lists, format_term_pairs
from yakugo.languages import language_pair
from yakugo.messages import InputError, naming
from yakugo.tables import Column
from yakugo.termlists.lists import shuffled
from yakugo.termlists.pairs import MIN_CONFIDENCE, AlignedTerm
from yakugo.terms import TermRule

if TYPE_CHECKING:
    from yakugo.termlists.glossary import Glossary

app = typer.Typer()
group = typer.Typer(help="Make term lists from a parallel test set.", no_args_is_help=True)
app.add_typer(group, name="terms")


class ListFormat(StrEnum):
    pairs = "pairs"
    dic = "dic"
    json = "json"
    table = "table"


SourceOption = Annotated[
    Path | None, typer.Option(help="The source sentences, unless the reference's file holds them.")
]
ReferenceOption = Annotated[
    Path, typer.Option(help="Their reference translations, in any format that `score` reads.")
]
PairOption = Annotated[str, typer.Option(help="The source and target languages, such as ja-en.")]
ListFormatOption = Annotated[
    ListFormat,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="Term pairs or WAT's .dic, both shuffled; or JSON or a table, with confidences.",
    ),
]
_GLOSSARY_HELP = "A glossary in CSV, TSV or TBX."


@group.command()
def propose(
    ref: ReferenceOption,
    pair: PairOption,
    src: SourceOption = None,
    train: Annotated[
        list[Path] | None,
        typer.Option(
            help="More parallel text, compressed or not: a TSV or ASPEC file. "
            "Give it twice for a source file and a target file."
        ),
    ] = None,
    glossary: Annotated[Path | None, typer.Option(help=_GLOSSARY_HELP)] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0.01, max=1, help="Leave out less confident pairs.")
    ] = MIN_CONFIDENCE,
    form: ListFormatOption = ListFormat.pairs,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Find terms in each sentence and its reference, and pair them."""
    from yakugo.parallel_text import read_parallel
    from yakugo.termlists import proposals
    from yakugo.termlists.evidence import can_align
    from yakugo.termlists.glossary import read_glossary

    languages = _two_languages(pair)
    sources, references = _read_test_set(src, ref, languages, encoding)
    entries = read_glossary(glossary, languages, encoding) if glossary else None
    if entries:
        _look_up(entries, sources, references)
    if not can_align():
        note("The package sil-thot is not installed, so terms are paired without word alignment.")
    with progress_bar("Proposing terms") as progress:
        lists = proposals.propose(
            sources,
            references,
            languages,
            training=read_parallel(train, languages, encoding) if train else (),
            glossary=entries,
            min_confidence=min_confidence,
            progress=progress,
        )
    _print_lists(lists, languages, form)


@group.command()
def lookup(
    ref: ReferenceOption,
    pair: PairOption,
    glossary: Annotated[Path, typer.Option(help=_GLOSSARY_HELP)],
    src: SourceOption = None,
    form: ListFormatOption = ListFormat.pairs,
    encoding: EncodingOption = "utf-8",
) -> None:
    """List only the glossary's entries that are in both a sentence and its reference."""
    from yakugo.termlists.glossary import read_glossary

    languages = _two_languages(pair)
    sources, references = _read_test_set(src, ref, languages, encoding)
    lists = _look_up(read_glossary(glossary, languages, encoding), sources, references)
    _print_lists(lists, languages, form)


def _two_languages(pair: str) -> tuple[str, str]:
    source, target = language_pair(pair)
    if source == target:
        raise InputError("“{pair}” names one language twice. Use a pair such as ja-en.", pair=pair)
    return source, target


def _read_test_set(
    src: Path | None, ref: Path, languages: tuple[str, str], encoding: str
) -> tuple[list[str], list[str]]:
    """Each source, and the first reference that it has."""
    from yakugo.formats.columns import check_order
    from yakugo.formats.given import read_test_set
    from yakugo.formats.test_sets import first_reference

    source, target = languages
    data = read_test_set(
        TermRule(target), source=src, references=ref, source_language=source, encoding=encoding
    )
    if not data.sources:
        with naming(ref):
            raise InputError("It has no source sentences. Give them with --src.")
    references = list(map(first_reference, zip(*data.references, strict=True)))
    check_order(list(zip(data.sources, references, strict=True)), languages)
    return data.sources, references


def _look_up(
    glossary: "Glossary", sources: Sequence[str], references: Sequence[str]
) -> list[list[AlignedTerm]]:
    lists = glossary.match_all(sources, references)
    if doubt := glossary.doubt(sources, references, sum(map(len, lists))):
        warn(doubt)
    return lists


def _print_lists(
    lists: Sequence[Sequence[AlignedTerm]], languages: tuple[str, str], form: ListFormat
) -> None:
    pairs = shuffled([[term.to_pair(languages) for term in terms] for terms in lists])
    if form is ListFormat.pairs:
        print(format_term_pairs(pairs), end="")
    elif form is ListFormat.dic:
        print(format_term_lists([pair[languages[1]] for pair in each] for each in pairs), end="")
    elif form is ListFormat.json:
        print(json.dumps([list(map(asdict, terms)) for terms in lists], ensure_ascii=False))
    else:
        columns = [
            Column("line", "Line", digits=0),
            Column("source", languages[0]),
            Column("target", languages[1]),
            Column("confidence", "Confidence", digits=2),
        ]
        rows = [{"line": n, **asdict(term)} for n, terms in enumerate(lists, 1) for term in terms]
        print_table(columns, rows)
    empty = sum(not terms for terms in lists)
    note(f"Term pairs: {sum(map(len, lists))}. Sentences: {len(lists)} ({empty} without any).")

"""`yakugo estimate` and `yakugo train-estimator`."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import (
    EncodingOption,
    Format,
    FormatOption,
    note,
    print_result,
    progress_bar,
    warn,
)
from yakugo.messages import InputError
from yakugo.tables import Column

app = typer.Typer()


class Shown(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


PairOption = Annotated[str, typer.Option(help="The languages, such as en-ja.")]
ModelOption = Annotated[
    Path | None,
    typer.Option(help="A folder from `yakugo train-estimator`.", show_default="the shipped head"),
]
DeviceOption = Annotated[
    str | None, typer.Option(help="Such as cpu or cuda:0.", show_default="a GPU if there is one")
]
_SENTENCE_COLUMNS = (Column("line", "Line", 0), Column("score", "Score", 4))
_WORD_COLUMNS = (Column("tags", "Tags"), Column("words", "Words"))
_REPORT_COLUMNS = (
    Column("name", "Held out"),
    Column("count", "Count", 0),
    Column("before", "Before", 3),
    Column("after", "After", 3),
    Column("low", "Gain, 95% from", 3),
    Column("high", "to", 3),
    Column("adopted", "Adopted"),
)


@app.command()
def estimate(
    output: Annotated[
        Path, typer.Argument(help="Text, ASPEC, or WMT's XML, SGML or JSON. - is standard input.")
    ],
    src: Annotated[Path, typer.Option(help="Its source.")],
    pair: PairOption,
    model: ModelOption = None,
    words: Annotated[
        bool,
        typer.Option(
            "--words",
            "--tags",
            help="After each score, a tab, OK or BAD for each word, a tab and the words.",
        ),
    ] = False,
    tokenize: Annotated[
        str | None,
        typer.Option(
            help="What splits the words: 13a, ja-mecab, ko-mecab, zh, char, intl or none.",
            show_default="by the language's script",
        ),
    ] = None,
    form: Annotated[
        Shown, typer.Option("--format", case_sensitive=False, help="JSON always has the words.")
    ] = Shown.text,
    device: DeviceOption = None,
    encoding: Annotated[str, typer.Option(help="The output's, such as shift_jis.")] = "utf-8",
    src_encoding: Annotated[str, typer.Option(help="The source's.")] = "utf-8",
) -> None:
    """Estimate each sentence's quality without a reference. Higher is better."""
    from yakugo_learned.estimation import estimating

    with progress_bar("Estimating") as progress:
        result = estimating.estimate(
            output,
            src,
            pair,
            model=model,
            tokenize=tokenize,
            device=device,
            encoding=encoding,
            source_encoding=src_encoding,
            progress=progress,
        )
    for warning in result.warnings:
        warn(warning)
    rows = [
        {"line": line, "score": own.score, "tags": " ".join(own.tags)}
        | {"words": " ".join(word.text for word in own.words)}
        for line, own in enumerate(result.sentences, 1)
    ]
    columns = [*_SENTENCE_COLUMNS, *(_WORD_COLUMNS if words else ())]
    if form is Shown.text:
        for row in rows:
            print(f"{row['score']:.4f}", *(row[column.key] for column in columns[2:]), sep="\t")
    else:
        print_result(Format(form), result.to_json(), columns, rows)


@app.command("train-estimator")
def train_estimator(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Tables of source, output and score; or ratings, spans or post-edits, in any "
            "format that `yakugo rank` reads."
        ),
    ],
    pair: PairOption,
    out: Annotated[Path, typer.Option(help="The folder to write, for `yakugo estimate --model`.")],
    model: ModelOption = None,
    src: Annotated[Path | None, typer.Option(help="The source, if the ratings lack it.")] = None,
    systems: Annotated[
        Path | None, typer.Option(help="With --src: a folder of outputs, named as the systems are.")
    ] = None,
    documents: Annotated[
        Path | None, typer.Option(help="With --src: each line's domain and document.")
    ] = None,
    form: FormatOption = Format.table,
    device: DeviceOption = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Train the estimator further on people's judgements, and show its held-out agreement."""
    from yakugo_learned.estimation.example_files import read_examples
    from yakugo_learned.estimation.head import Head, check_writable

    if bool(src) != bool(systems) or (systems and not systems.is_dir()):
        raise InputError("Give --src and --systems together: a source, and a folder of outputs.")
    outputs = sorted(p for p in systems.glob("[!.]*") if p.is_file()) if systems else []
    examples, warnings = read_examples(
        *files, pair=pair, source=src, outputs=outputs, documents=documents, encoding=encoding
    )
    for warning in warnings:
        warn(warning)
    head = Head.load(model)
    check_writable(out)
    from yakugo_learned.estimation.training import train

    with progress_bar("Encoding") as progress:
        head, report = train(examples, head, device, progress)
    head.save(out)
    halves = {"Sentences (Spearman)": report.sentences, "Words (MCC)": report.words}
    rows = [{"name": name} | asdict(half) for name, half in halves.items() if half]
    if any(row["seen"] for row in rows):
        warn("The head was already trained on nearly all these sources: both figures are too high.")
    print_result(form, report.to_json(), _REPORT_COLUMNS, rows)
    note(f"\nWrote {out}. What is not adopted, for lack of a clear gain, stays as it was.")

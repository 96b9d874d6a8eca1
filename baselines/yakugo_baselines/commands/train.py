"""`yakugo train`: from parallel text to a model folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yakugo.commands.output import EncodingOption, note, warn
from yakugo.messages import InputError
from yakugo_baselines.systems import require_torch
from yakugo_baselines.training.presets import PRESETS

if TYPE_CHECKING:
    from yakugo_baselines.training.trainer import Budget, Tally

app = typer.Typer()
_REPORT_SECONDS = 30


@app.command()
def train(
    pair: Annotated[str, typer.Option(help="The languages, such as ja-en.")],
    out: Annotated[Path, typer.Option(help="The model's folder.")],
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(
            help="A source file and a target file, or one file in TSV or ASPEC's format. "
            "They may be compressed.",
            show_default=False,
        ),
    ] = None,
    both_ways: Annotated[
        bool, typer.Option("--both-ways", help="Learn the opposite direction too.")
    ] = False,
    glossary: Annotated[
        Path | None, typer.Option(help="Term pairs to train on. Inline terms need them.")
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(
            help="Parallel text to validate on. For two files, give it twice.",
            show_default="the corpus's last 500 pairs",
        ),
    ] = None,
    dev_terms: Annotated[
        Path | None,
        typer.Option(help="The terms of --dev.", show_default="found as in training"),
    ] = None,
    editor: Annotated[
        bool, typer.Option("--editor", help="Train a post-editor for the model in --out.")
    ] = False,
    post_edits: Annotated[
        list[Path] | None,
        typer.Option(
            help="People's post-edits for --editor to learn from, with the corpus or in its place: "
            "Yakugo's ratings, or a folder or archive in MLQE-PE's layout. Repeat it for more."
        ),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            "--from", help="A Hugging Face encoder-decoder to tune, by its name or folder."
        ),
    ] = None,
    prefix: Annotated[
        str | None, typer.Option(help="Text that the --from model expects before each source.")
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(
            help=f"The model's size: {', '.join(PRESETS)}.", show_default="cpu, or small on a GPU"
        ),
    ] = None,
    minutes: Annotated[float, typer.Option(help="The time budget, over all runs.")] = 120,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Stop after this many updates, if that comes first.")
    ] = None,
    credit: Annotated[str, typer.Option(help="The corpus's credit, for the model card.")] = "",
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="For every random choice.")] = 1,
    device: Annotated[
        str | None, typer.Option(help="Such as cpu or cuda:1.", show_default="a GPU if any")
    ] = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Train or tune a LeCA model, or its post-editor. The same command goes on after a kill."""
    if not minutes > 0:
        raise InputError("--minutes must be more than 0.")
    if base and (editor or preset or both_ways):
        raise InputError("--from goes with none of --editor, --preset and --both-ways.")
    if post_edits and not editor:
        raise InputError("--post-edits trains a post-editor. Add --editor.")
    if not (corpus or post_edits):
        raise InputError("Name the corpus to train on.")
    if prefix is not None and not base:
        raise InputError("--prefix is for a pretrained model. Name it with --from.")
    require_torch()
    from yakugo_baselines.training.job import Job, Options
    from yakugo_baselines.training.trainer import Budget
    from yakugo_learned.devices import device_warnings

    for warning in device_warnings(device):
        warn(warning)
    note("Reading the corpus and preparing the model.")
    job = Job(
        Options(
            corpus=corpus or (),
            pair=pair,
            out=out,
            both_ways=both_ways,
            glossary=glossary,
            dev=dev or (),
            dev_terms=dev_terms,
            editor=editor,
            post_edits=post_edits or (),
            base=base,
            prefix=prefix,
            preset=preset,
            credit=credit,
            seed=seed,
            device=device,
            encoding=encoding,
        )
    )
    budget, progress = Budget(60 * minutes, steps), job.trainer.progress
    if budget.spent(progress) == 1:
        note("This budget is already spent. Give a larger one to train further.")
    elif progress.steps:
        note(f"Going on from step {progress.steps:,}.")
    else:
        note(f"Training on {len(job.corpus):,} sentence pairs, on {job.device}.")
    if post_edits:
        note(f"Post-edits that bring in a word and are short enough: {len(job.post_edits):,}.")
    _report(job.run(budget), budget, len(progress.scores))
    note(f"The best model, with Exact+BLEU {max(progress.scores):.1f}, is in {job.folder}.")


def _report(steps: Iterable["Tally"], budget: "Budget", validations: int) -> None:
    due = 0.0
    for progress in steps:
        validated = len(progress.scores) > validations
        if validated or progress.seconds >= due:
            score = f"  Exact+BLEU {progress.scores[-1]:.1f}" if validated else ""
            note(
                f"{budget.spent(progress):4.0%}  {progress.seconds / 60:.1f} min  "
                f"step {progress.steps:,}  loss {progress.loss:.3f}  "
                f"{progress.pieces / progress.seconds:,.0f} pieces/s{score}"
            )
            due, validations = progress.seconds + _REPORT_SECONDS, len(progress.scores)

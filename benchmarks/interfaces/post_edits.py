"""Post-edits' commands, pages and downloads, as rows of the interface benchmark."""

from pathlib import Path
from random import Random

from benchmarks.common import run
from benchmarks.interfaces.visit import Visit
from yakugo.formats.files import read_lines
from yakugo.post_edits.measuring import GRADES
from yakugo.tables import to_csv
from yakugo_platform.tasks.models import TestSet

SYSTEMS = 2


def write_post_edits(folder: Path) -> Path:
    """Every sentence of a few outputs, each mended into the reference."""
    sources, references = (read_lines(folder / name) for name in ("source.txt", "reference.txt"))
    random, keys = (
        Random(0),
        ("annotator", "system", "segment", "source", "text", "edited", "grade"),
    )
    rows = (
        dict(zip(keys, ("editor", system, line, *texts, random.choice(GRADES)), strict=True))
        for system in range(SYSTEMS)
        for line, texts in enumerate(
            zip(sources, read_lines(folder / f"systems/{system}.txt"), references, strict=True), 1
        )
    )
    (path := folder / "post-edits.csv").write_text(to_csv(keys, rows), "utf-8")
    return path


def time_hter(visit: Visit, test_set: TestSet, folder: Path) -> None:
    """The import is deleted at the end, which leaves the task as it was."""
    table, layout = write_post_edits(folder), folder / "post-edits.zip"
    commands = {
        "hter`": [
            "hter",
            folder / "systems/0.txt",
            "--edited",
            folder / "reference.txt",
            "--lang",
            "en",
        ],
        "post-edits`, two outputs": ["post-edits", table, "--pair", "ja-en", "--out", layout],
        "rank` of those post-edits": ["rank", layout],
    }
    for name, words in commands.items():
        visit.times[f"`yakugo {name}"] = run("yakugo", *words).seconds
    address = f"/tasks/{test_set.track.task.slug}/human/import/"
    with layout.open("rb") as file:
        visit.post(
            "Importing post-edits", address, test_set=test_set.pk, name="Edits", ratings=file
        )
    visit.run_jobs(", of post-edits")
    evaluation = test_set.evaluations.get(name="Edits")
    for page in ("", "edits/", "review/", "grades.svg", "edited-terms.csv", "ratings-mlqe-pe.zip"):
        visit.get(
            f"`…/human/rankings/{{pk}}/{page}`, of post-edits", evaluation.get_absolute_url() + page
        )
    evaluation.delete()

"""Ratings with error spans, as rows of the interface benchmark."""

import json
from pathlib import Path
from random import Random

from benchmarks.common import run
from benchmarks.interfaces.visit import Visit
from yakugo.formats.files import read_lines
from yakugo.tables import to_csv
from yakugo_platform.tasks.models import TestSet

SYSTEMS = 4
PAGES = ("", "errors/", "terms/", "annotators/", "review/", "ratings-pearmut.jsonl")


def write_marks(folder: Path) -> Path:
    """Every sentence of a few outputs, with up to two spans in each."""
    random, rows = Random(0), []
    for system in range(SYSTEMS):
        for line, text in enumerate(read_lines(folder / f"systems/{system}.txt"), 1):
            spans = [
                {"start": start, "end": start + 4, "severity": random.choice(["minor", "major"])}
                for start in range(0, len(text) - 4, 20)[: random.randrange(3)]
            ]
            row = {"annotator": random.randrange(20), "system": system, "segment": line}
            row |= {"score": random.randint(60, 100) - 20 * len(spans), "text": text}
            rows.append(row | {"spans": json.dumps(spans)})
    (path := folder / "marks.csv").write_text(to_csv(list(rows[0]), rows), "utf-8")
    return path


def time_spans(visit: Visit, test_set: TestSet, folder: Path) -> None:
    """The import is deleted at the end, which leaves the task as it was."""
    marks = write_marks(folder)
    visit.times["`yakugo rank`, four outputs with spans"] = run("yakugo", "rank", marks).seconds
    address = f"/tasks/{test_set.track.task.slug}/human/import/"
    with marks.open("rb") as file:
        visit.post("Importing those", address, test_set=test_set.pk, name="Marks", ratings=file)
    visit.run_jobs(", with spans")
    evaluation = test_set.evaluations.get(name="Marks")
    for page in PAGES:
        name = f"`…/human/rankings/{{pk}}/{page}`, with spans"
        visit.get(name, evaluation.get_absolute_url() + page)
    visit.post("Deleting a ranking", evaluation.url("human:delete"))

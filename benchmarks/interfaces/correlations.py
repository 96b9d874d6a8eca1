"""Correlations by segment, as rows of the interface benchmark."""

from pathlib import Path

from benchmarks.common import run
from benchmarks.interfaces.visit import Visit
from yakugo_platform.tasks.models import TestSet

OUTPUTS = 10


def time_correlations(visit: Visit, test_set: TestSet, folder: Path) -> None:
    """Once the ratings are imported and ranked."""
    ranking = test_set.evaluations.filter(campaign=None).earliest("pk")
    page = f"/tasks/{test_set.track.task.slug}/human/correlations/?ranking={ranking.pk}"
    visit.client.get(page)
    visit.run_jobs()
    visit.get("`…/human/correlations/`, with figures by segment", page)
    for name in ("by-segment.csv", "by-segment-tests.csv", "translations.csv"):
        visit.get(f"`…/human/correlations/?file={name}`", f"{page}&file={name}")
    table = folder / "translations.csv"
    table.write_bytes(visit.client.get(f"{page}&file=translations.csv").content)
    commands = {
        "`yakugo correlate`, a table by segment": [table, "--human=human"],
        "`yakugo correlate --ratings`, ten outputs": [
            *(folder / f"systems/{system}.txt" for system in range(OUTPUTS)),
            *("--ratings", folder / "ratings.csv", "--first-line=0"),
            *("--ref", folder / "reference.txt", "--lang=en"),
        ],
    }
    for name, words in commands.items():
        visit.times[name] = run("yakugo", "correlate", *words).seconds

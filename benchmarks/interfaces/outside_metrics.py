"""The rows of `benchmarks.interfaces` for outside metrics. The command itself takes no time."""

from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.common import run
from benchmarks.interfaces.visit import Visit
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.organising.track_uploads import system_name
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.outside import LIST_NAME

COMMAND = "awk '{print length($0) / 1000}'"


def time_outside_metrics(visit: Visit, test_set: TestSet, folder: Path) -> None:
    """Call it while the task has few entries: each change of the metrics scores them all again."""
    files = ["--ref", folder / "reference.txt", "--terms", folder / "terms.jsonl", "--lang", "en"]
    words = ["score", folder / "systems/0.txt", *files, "--metric-command", f"length={COMMAND}"]
    visit.times["`yakugo score --metric-command`, one output"] = run("yakugo", *words).seconds

    track, page = test_set.track, test_set.url("organising:tracks_metrics")
    before = {"metrics": track.metrics, "official_metric": track.official_metric}
    (settings.HOME / LIST_NAME).write_text(f'[length]\ncommand = "{COMMAND}"\n')
    set_scoring(track, None, metrics=["length"])
    visit.run_jobs()
    set_scoring(track, None, official_metric="exact_length")
    visit.run_jobs()
    visit.post("Trying outside metrics again", test_set.url("organising:tracks_metrics_retry"))

    names = map(system_name, test_set.submissions.all())
    rows = (f"{name}\t{1 / line}\n" for name in names for line in range(1, test_set.length + 1))
    file = SimpleUploadedFile("uploaded-src.seg.score", "".join(rows).encode())
    visit.post("Uploading five entries' scores", page, file=file)
    delete = test_set.url("organising:tracks_metrics_delete")
    visit.post("Deleting uploaded scores", delete, metric="uploaded")
    set_scoring(track, None, **before)
    visit.run_jobs()

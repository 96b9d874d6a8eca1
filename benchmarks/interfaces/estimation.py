"""The estimator's rows of `benchmarks.interfaces`.

A tiny encoder stands in for the real ones, so the jobs' rows are the site's share of their time.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.interfaces.visit import Visit
from tests.learned.tiny import tiny_head
from tests.platform.estimation.rows import new_worker
from yakugo_learned.estimation import head
from yakugo_platform.doubts.models import Guess
from yakugo_platform.estimation.models import Opening
from yakugo_platform.tasks.models import TestSet


def time_estimation(visit: Visit, test_set: TestSet, folder: Path) -> None:
    worker = new_worker()
    with TemporaryDirectory() as scratch, patch.object(head, "SHIPPED", tiny_head(Path(scratch))):
        page = f"/tasks/{test_set.track.task.slug}/organise/estimator/"
        _time_check(visit, test_set, page, folder)
        _time_training(visit, test_set, page)
        _time_campaign(visit, test_set, page)
        visit.get("The estimator's page, with a head and a campaign", page)
    worker.delete()


def _time_check(visit: Visit, test_set: TestSet, page: str, folder: Path) -> None:
    visit.post("Turning guesses on", f"{page}checks/", decision="on")
    address = f"/api/v1/tasks/{test_set.track.task.slug}/tracks/ja-en/check"
    with (folder / "systems/5.txt").open("rb") as file:
        visit.post("Checking a file, with a guess to follow", address, file=file)
    visit.run_jobs()
    guess = Guess.objects.get(test_set=test_set, sentences__isnull=False)
    visit.get("`/doubts/{pk}/`", guess.get_absolute_url())
    visit.get("`/api/v1/doubts/{id}`", f"/api/v1/doubts/{guess.pk}")
    visit.post("Turning guesses off", f"{page}checks/", decision="off")


def _time_training(visit: Visit, test_set: TestSet, page: str) -> None:
    evaluation = test_set.evaluations.exclude(campaign=None).earliest("pk")
    visit.post("Asking for a trained head", page, evaluations=evaluation.pk, most=3000)
    visit.run_jobs()
    training = test_set.track.task.trainings.get(report__isnull=False)
    visit.post("Using a trained head", f"{page}heads/{training.pk}/", decision="use")
    visit.get("Downloading a trained head", f"{page}heads/{training.pk}.zip")


def _time_campaign(visit: Visit, test_set: TestSet, page: str) -> None:
    entries = list(test_set.submissions.values_list("pk", flat=True))
    design = {"submissions": entries, "sentences": 200, "ratings_each": 1, "protocol": "direct"}
    design |= {"name": "Doubtful", "seed": 0, "doubtful_first": "on"}
    for _ in range(2):
        address = f"/tasks/{test_set.track.task.slug}/campaigns/new/"
        visit.post("Asking for a campaign, the most doubtful first", address, **design)
    second = Opening.objects.latest("pk")
    visit.post("Cancelling such a campaign", f"{page}campaigns/{second.pk}/", decision="cancel")
    visit.run_jobs()
    assert Opening.objects.get(test_set=test_set).campaign

import pytest
import torch
from django.utils import timezone

from tests.platform.world import GOOD, SENTENCES, run_jobs
from yakugo_baselines.model import folder
from yakugo_baselines.model.config import Config, Shape
from yakugo_baselines.model.vocabulary import Vocabulary
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.jobs.models import Job, Worker

PAGE = "/tasks/kyoto/organise/baselines/"


@pytest.fixture(scope="module")
def untrained_model(tmp_path_factory):
    torch.manual_seed(0)
    vocabulary = Vocabulary.learn([*SENTENCES.sources, *GOOD], ["ja", "en"], 400)
    path = tmp_path_factory.mktemp("private") / "tiny"
    folder.save(folder.build(Config(Shape(16, 2, 16, 1, 1), ("ja-en",)), vocabulary), path)
    return path


@pytest.fixture
def start(organiser, test_set, client_of, settings, untrained_model):
    settings.BASELINE_MODELS = [str(untrained_model)]

    def post(system, model="tiny"):
        fields = {"test_set": test_set.pk, "systems": system, "model_names": model, "beam": 2}
        return client_of(organiser).post(PAGE, fields, follow=True)

    return post


def test_a_run_enters_the_leaderboard_as_a_marked_baseline(start, client, untrained_model):
    start("leca+dba")
    assert Job.objects.get().queue == "gpu"
    run_jobs()
    [row] = client.get("/api/v1/tasks/kyoto/tracks/ja-en/leaderboard").json()["rows"]
    assert (row["name"], row["baseline"], row["exact_match"]) == ("leca+dba (tiny)", True, 100)
    page = client.get(f"/submissions/{row['id']}/").text
    assert "sentences a second on" in page
    assert str(untrained_model.parent) not in page


def test_only_a_listed_model_can_be_chosen(start, untrained_model):
    assert "model_names" in start("plain", str(untrained_model)).context["form"].errors
    assert not BaselineRun.objects.exists()


def test_inline_says_that_it_needs_term_pairs(start):
    assert "needs term pairs" in start("inline").text


def test_a_cancelled_run_enters_nothing(start, test_set, organiser, client_of):
    start("plain")
    client_of(organiser).post(f"{PAGE}{BaselineRun.objects.get().pk}/cancel/")
    run_jobs()
    assert Job.objects.get().status == "cancelled"
    assert not test_set.submissions.exists()


def test_a_failed_run_shows_its_reason(start, organiser, client_of):
    start("leca+edit")
    run_jobs()
    assert "post-editor" in client_of(organiser).get(PAGE).context["rows"][0][1].reason["template"]


def test_the_page_says_what_is_missing(organiser, client_of, monkeypatch):
    monkeypatch.setattr("yakugo_platform.baselines.listing.listed_models", dict)
    page = client_of(organiser).get(PAGE).text
    assert "No model is listed" in page
    assert "No worker serves the gpu queue" in page
    Worker.objects.create(name="w", queue="gpu", has_torch=False, heartbeat_at=timezone.now())
    assert "has no PyTorch" in client_of(organiser).get(PAGE).text

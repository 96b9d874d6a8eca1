import io
import shutil

import pytest
import torch
from django.core.management import call_command
from django.utils import timezone

from tests.baselines.chat_server import chat_server
from tests.platform.world import GOOD, SENTENCES, change, run_jobs
from yakugo_baselines.model import folder
from yakugo_baselines.model.config import Config, Shape
from yakugo_baselines.model.vocabulary import Vocabulary
from yakugo_platform.baselines import jobs
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.jobs.models import Job, Worker
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Texts, Track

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

    def post(system, model="tiny", **more):
        fields = {"test_set": test_set.pk, "systems": system, "model_names": model, "beam": 2}
        return client_of(organiser).post(PAGE, fields | more, follow=True)

    return post


def entries(test_set):
    return dict(test_set.submissions.order_by("pk").values_list("name", "pk"))


def revise(test_set, **parts):
    texts = {name: getattr(SENTENCES, name) for name in ("sources", "references", "terms")}
    set_texts(test_set.track, test_set.phase, Texts(**texts | parts), None)


def test_a_run_enters_the_leaderboard_as_a_marked_baseline(start, client, untrained_model):
    start("leca+dba")
    assert Job.objects.get().queue == "gpu"
    run_jobs()
    [row] = client.get("/api/v1/tasks/kyoto/tracks/ja-en/leaderboard").json()["rows"]
    assert (row["name"], row["baseline"], row["exact_match"]) == (
        "leca+dba (tiny, beam 2)",
        True,
        100,
    )
    page = client.get(f"/submissions/{row['id']}/").text
    assert "sentences a second on" in page
    assert str(untrained_model.parent) not in page


def test_only_a_listed_model_can_be_chosen(start, untrained_model):
    assert "model_names" in start("plain", str(untrained_model)).context["form"].errors
    assert not BaselineRun.objects.exists()


def test_only_what_can_run_on_the_track_is_offered(start, settings, organiser, client_of):
    settings.BASELINE_MODELS += ["Helsinki-NLP/opus-mt-en-de", "mine=someone/unknown"]

    fields = client_of(organiser).get(PAGE).context["form"].fields

    assert list(dict(fields["model_names"].choices)) == [
        *("tiny", "mine", "kyoto", "m2m100_418M", "Qwen2.5-1.5B-Instruct")
    ]
    assert "inline" not in dict(fields["systems"].choices)
    assert "has no post-editor" in start("leca+edit").text
    assert "m2m100_418M cannot run leca" in start(["plain", "leca"], "m2m100_418M").text
    assert not BaselineRun.objects.exists()


def test_a_model_for_another_pair_hides_none_of_the_same_name(start, settings):
    settings.BASELINE_MODELS += [f"{name}=google-t5/t5-small" for name in ("tiny", "kyoto")]

    for name in ("tiny", "kyoto"):
        assert "The baseline is queued." in start("plain", name).text


def test_with_no_system_ticked_the_models_best_runs(start):
    assert "The baseline is queued." in start([]).text
    assert BaselineRun.objects.get().system == "leca+dba"


def test_a_second_run_replaces_the_first_once_it_is_ready(start, test_set):
    start("plain")
    start("plain")
    assert Job.objects.count() == 1
    run_jobs()
    first = entries(test_set)

    start("plain")
    assert entries(test_set) == first
    run_jobs()

    assert entries(test_set).keys() == first.keys()
    assert entries(test_set) != first


def test_runs_that_differ_have_names_that_differ():
    usual = {"system": "dba", "model_names": ["m"], "beam": 5}
    changes = [{}, {"beam": 2}, {"prefix": "a"}, {"prefix": "b"}, {"prompt": "a"}]
    changes += [{"model_names": ["m" * 200], "beam": beam} for beam in (1, 2)]

    names = [BaselineRun(**usual | each).name for each in changes]

    assert names[:2] == ["dba (m)", "dba (m, beam 2)"]
    assert len({name[:100] for name in names}) == len(changes)


@pytest.mark.parametrize(
    ("revision", "kept"),
    [
        (lambda data: revise(data, terms=[["Kinkaku-ji"], ["Kamo"], ["garden"]]), ["plain"]),
        (lambda data: revise(data, sources=["寺。", "川。", "庭。"]), []),
        (lambda data: revise(data, references=[GOOD]), ["plain", "dba"]),
        (lambda data: set_scoring(data.track, None, whole_words=True), ["plain"]),
        (
            lambda data: revise(data, sources=["川。"], references=[["River"]], terms=[["River"]]),
            [],
        ),
    ],
    ids=["terms", "sources", "references", "rule", "length"],
)
def test_a_baseline_runs_again_when_what_it_reads_changes(start, test_set, revision, kept):
    start(["plain", "dba"])
    run_jobs()

    revision(test_set)

    assert [name.split()[0] for name in entries(test_set)] == kept
    run_jobs()
    assert test_set.submissions.valid().count() == 2
    assert test_set.submissions.get(name__startswith="dba").scores["exact_match"] == 100
    assert not Job.objects.filter(status="failed").exists()


def test_a_withdrawn_baseline_stays_away_through_every_revision(start, test_set):
    start("dba")
    run_jobs()
    change(test_set.submissions.get(), withdrawn_at=timezone.now())

    for term in ("garden", "stones"):
        revise(test_set, terms=[*SENTENCES.terms[:2], [term]])
        run_jobs()

        assert not test_set.submissions.exists()
    start("dba")
    revise(test_set)
    run_jobs()
    assert test_set.submissions.get().scores["exact_match"] == 100


def test_a_withdrawn_baseline_stays_away_from_data_of_another_length(start, test_set):
    start(["dba", "plain"])
    run_jobs()
    change(test_set.submissions.get(name__startswith="dba"), withdrawn_at=timezone.now())

    revise(test_set, sources=["川。"], references=[["River"]], terms=[["River"]])
    run_jobs()

    assert [entry.name.split()[0] for entry in test_set.submissions.all()] == ["plain"]


def test_a_baseline_knows_only_the_terms_that_teams_are_given(start, test_set):
    change(test_set.track, condition="random")
    revise(test_set, given={"terms": [["Miyako"], [], []], "term_pairs": None, "glossary": None})
    start("append")
    run_jobs()

    output = test_set.submissions.get().upload.text

    assert "Miyako" in output
    assert "Ashikaga Yoshimitsu" not in output


def test_a_run_under_way_enters_nothing_for_the_old_data(start, test_set, monkeypatch):
    start("dba")
    translate = jobs._translate

    def revised_meanwhile(*arguments):
        monkeypatch.undo()
        result = translate(*arguments)
        revise(test_set, terms=[["shogun"], [], ["boulders"]])
        return result

    monkeypatch.setattr(jobs, "_translate", revised_meanwhile)
    run_jobs()

    assert test_set.submissions.get().scores["exact_match"] == 100


@pytest.mark.parametrize("address", ["tracks/ja-en/delete/", "delete/"])
def test_a_trial_run_stops_no_deletion(start, organiser, client_of, address):
    start("plain")
    run_jobs()
    start("dba")

    client_of(organiser).post(f"/tasks/kyoto/organise/{address}")
    run_jobs()

    assert not (Track.objects.exists() or Submission.objects.exists())
    assert not Job.objects.filter(status="failed").exists()


def test_a_baseline_can_be_deleted_but_not_while_frozen(start, test_set, organiser, client_of):
    start("plain")
    run_jobs()
    client, address = client_of(organiser), f"{PAGE}{BaselineRun.objects.get().pk}/delete/"
    change(test_set.track.task, frozen_at=timezone.now())
    page = client.get(PAGE).text
    assert not any(offer in page for offer in ("/delete/", "/retry/", "Run baselines"))
    assert client.post(address).status_code == 403

    change(test_set.track.task, frozen_at=None)

    assert "The baseline is deleted." in client.post(address, follow=True).text
    assert not (BaselineRun.objects.exists() or Submission.objects.exists())


def test_a_cancelled_run_enters_nothing(start, test_set, organiser, client_of):
    start("plain")
    client_of(organiser).post(f"{PAGE}{BaselineRun.objects.get().pk}/cancel/")
    run_jobs()
    assert Job.objects.get().status == "cancelled"
    assert not test_set.submissions.exists()


def test_a_failed_run_hides_the_path_and_can_be_retried(
    start, test_set, organiser, client_of, settings, untrained_model, tmp_path
):
    client, model = client_of(organiser), tmp_path / "secret place" / "tiny"
    settings.BASELINE_MODELS = [str(model)]
    start("plain")
    run_jobs()
    page = client.get(PAGE).text
    assert "There is no model folder tiny." in page
    assert "secret" not in page

    shutil.copytree(untrained_model, model)
    client.post(f"{PAGE}{BaselineRun.objects.get().pk}/retry/")
    run_jobs()

    assert test_set.submissions.valid().count() == 1
    assert not Job.objects.filter(status="failed").exists()


@pytest.fixture
def server(start, settings, monkeypatch):
    monkeypatch.setenv("YAKUGO_KEY_BIG_LM", "sesame")
    with chat_server() as running:
        settings.BASELINE_MODELS = [f"big-lm={running.url}#one"]
        yield running


def test_text_goes_to_a_server_only_once_confirmed_and_references_never(start, server, client):
    assert "Confirm that the sources" in start("prompt", "big-lm").text
    assert not BaselineRun.objects.exists()

    start("prompt", "big-lm", may_leave_site="on", prompt="<b>{terms}</b>\r\n{source}")
    run_jobs()

    assert server.keys == {"Bearer sesame"}
    assert sorted(request["messages"][0]["content"] for request in server.requests) == [
        '<b>"Kamo River"</b>\n鴨川は京都を流れる。',
        '<b>"Kinkaku-ji", "Ashikaga Yoshimitsu"</b>\n金閣寺は足利義満が建てた。',
        "庭には石が十五個ある。",
    ]
    page = client.get(Submission.objects.get().get_absolute_url()).text
    assert "&lt;b&gt;{terms}" in page
    assert "read 30 and wrote 9" in page


def test_a_revision_pays_only_for_the_sentences_that_changed(start, server, test_set):
    start("prompt", "big-lm", may_leave_site="on")
    run_jobs()

    revise(test_set, terms=[*SENTENCES.terms[:2], ["garden"]])
    run_jobs()

    assert (len(server.requests), test_set.submissions.valid().count()) == (4, 1)


def test_neither_key_nor_address_is_in_a_page_a_log_or_the_database(
    start, server, organiser, client_of, caplog
):
    server.answer = lambda request: (404, {"error": {"message": "No such key: sesame"}})
    start("prompt", "big-lm", may_leave_site="on")
    run_jobs()

    page, rows = client_of(organiser).get(PAGE).text, io.StringIO()
    call_command("dumpdata", stdout=rows)

    assert "status 404" in page
    assert "sesame" not in page + caplog.text + rows.getvalue()
    assert server.url not in page


def test_the_page_says_what_is_missing(organiser, client_of, test_set):
    change(test_set.track, source_language="bo")
    page = client_of(organiser).get(PAGE).text
    assert "No listed model translates this pair" in page
    assert "No worker serves the gpu queue" in page
    Worker.objects.create(name="w", queue="gpu", has_torch=False, heartbeat_at=timezone.now())
    assert "has no PyTorch" in client_of(organiser).get(PAGE).text

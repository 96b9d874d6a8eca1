"""The operator's commands and the organisers' uploaded scores, from the form to the archive."""

import csv
import io
import json

import pytest
from django.conf import settings
from django.urls import reverse
from pytest import approx

from tests.metric_commands import Program, mean_length
from tests.platform.human.rated import imported, published, ratings_text
from tests.platform.world import (
    GOOD,
    NEAR_MISS,
    POOR,
    SENTENCES,
    api_client,
    attachment,
    run_jobs,
    scored_entry,
    submit,
)
from yakugo.messages import InputError
from yakugo.metrics.definitions.bertscore import BertScore
from yakugo.metrics.definitions.estimate import Estimate
from yakugo_learned.estimation.head import CONFIG, WEIGHTS
from yakugo_platform.access import Viewer
from yakugo_platform.jobs.models import Job
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.organising.test_data import parts_of, set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.participating.entries import choose_primary
from yakugo_platform.release.data_files import data_files
from yakugo_platform.release.entry_files import entry_files
from yakugo_platform.release.freezing import obstacles
from yakugo_platform.release.layout import parts_of as archive_parts
from yakugo_platform.submissions.models import Submission, UploadedScores
from yakugo_platform.submissions.reproducing import score_command
from yakugo_platform.submissions.stored import statistics_of
from yakugo_platform.tasks.models import Texts


@pytest.fixture
def listing():
    path = settings.HOME / "metrics.toml"
    yield path
    path.unlink(missing_ok=True)


@pytest.fixture
def program(tmp_path, listing):
    program = Program(tmp_path)
    listing.write_text(f"[My-Len]\ncommand = {json.dumps(program.command)}\nworst = 0\n")
    return program


@pytest.fixture
def desk(client_of, organiser):
    return client_of(organiser)


@pytest.fixture
def page(test_set):
    return test_set.url("organising:tracks_metrics")


def choose(desk, test_set, official="exact_bleu", **fields):
    address = reverse("organising:tracks_scoring", args=["kyoto", "ja-en"])
    response = desk.post(address, {"official_metric": official, **fields})
    test_set.refresh_from_db()
    test_set.track.refresh_from_db()
    return response


def now(entry):
    run_jobs()
    return Submission.objects.get(pk=entry.pk)


def correct_reference(test_set, line="Fifteen rocks lie in the garden."):
    references = [[*SENTENCES.references[0][:2], line]]
    texts = Texts(**parts_of(SENTENCES) | {"references": references})
    set_texts(test_set.track, test_set.phase, texts, None)


def upload(desk, page, scores, file="Kiwi-src.seg.score", **fields):
    lines = [f"{system}\t{score}" for system, each in scores.items() for score in each]
    return desk.post(page, {"file": attachment(lines, file), **fields}, follow=True).text


def test_only_listed_commands_can_be_chosen(desk, test_set, program):
    assert choose(desk, test_set, metrics="true").status_code == 200
    with pytest.raises(InputError, match="does not offer other"):
        set_scoring(test_set.track, None, metrics=["other"])
    assert choose(desk, test_set, metrics="My_Len").status_code == 302
    form = desk.get(reverse("organising:tracks_scoring", args=["kyoto", "ja-en"])).text
    assert "Exact+My-Len" in form and "metric.py" not in form


def test_a_command_holds_up_no_score_and_gets_no_segment_twice(
    desk, test_set, program, participant, rival
):
    choose(desk, test_set, metrics="My_Len", filtered="exact_My_Len")
    entry = submit(participant, test_set)
    run_jobs("scoring", "analysis")
    assert list(Submission.objects.get().scores) == ["exact_bleu"] and not program.calls
    assert "still being scored" in str(obstacles(test_set.track.task)[0])
    assert now(entry).scores["My_Len"] == approx(mean_length(GOOD))
    other = scored_entry(rival, test_set, POOR)
    assert other.scores["exact_My_Len"] == approx(len(POOR[2]) / 300)
    choose(desk, test_set, metrics="My_Len", whole_words="on")
    run_jobs()
    assert program.outputs == [GOOD, POOR[:2]]
    correct_reference(test_set)
    assert now(other).scores["My_Len"] == approx(mean_length(POOR))
    assert program.outputs[2:] == [GOOD[2:]]


def test_an_official_command_ranks_and_shows_everywhere(
    desk, client, organiser, test_set, program, participant, rival
):
    choose(desk, test_set, "exact_My_Len", metrics=["My_Len", "bleu"])
    near = submit(rival, test_set, NEAR_MISS)
    run_jobs("scoring", "analysis")
    assert not program.calls
    good, near, mean = scored_entry(participant, test_set), now(near), mean_length(GOOD)
    assert near.mended_scores["exact_My_Len"] == approx(mean) and len(program.calls) == 1
    board = "/api/v1/tasks/kyoto/tracks/ja-en/leaderboard"
    first, second = api_client(organiser).get(board).json()["rows"]
    assert (first["id"], first["exact_My_Len"], second["rank"]) == (good.pk, approx(mean), 2)
    assert first["intervals"]["My_Len"] == approx([0.39, 0.55])
    assert client.get(board).json()["rows"][1]["exact_My_Len"] == 0.2867
    compare = test_set.url("comparison:compare")
    for address in (test_set.get_absolute_url() + "&sort=My_Len", compare, "/tasks/kyoto/summary/"):
        assert "Exact+My-Len" in desk.get(address).text and "0.2867" in desk.get(address).text
        assert "0.2867" in client.get(address).text and "0.2866" not in client.get(address).text
    assert "0.550" in desk.get(f"{compare}&view=sentences&metric=My_Len").text
    assert "My_Len_high" in desk.get(test_set.url("leaderboard:file", "csv")).text
    assert "0.4700" in desk.get(test_set.url("leaderboard:file", "tex")).text
    assert "--metric-command My-Len=COMMAND" in score_command(test_set, "a.txt")
    (part,) = archive_parts(Viewer(organiser, test_set.track.task))
    files = {
        path.rpartition("/")[2]: text for path, text in (*data_files(part), *entry_files(part))
    }
    assert "Arashi-System\t0.55\n" in "".join(files["My_Len-refA.seg.score"])
    assert float(next(csv.DictReader(io.StringIO(files["entries.csv"])))["My_Len"]) == approx(mean)


@pytest.mark.parametrize("official", ["exact_bleu", "My_Len"])
def test_a_failure_has_a_reason_and_a_retry_and_quotes_no_reference(
    desk, client_of, page, test_set, program, participant, tmp_path, official
):
    mended = tmp_path / "mended"
    program.rewrite(f"print(1) if os.path.exists({str(mended)!r}) else sys.exit(str(segment))")
    choose(desk, test_set, official, metrics="My_Len")
    entry = scored_entry(participant, test_set)
    assert "My_Len" not in (entry.scores or {})
    assert entry.status == ("failed" if official == "My_Len" else "scored")
    own = client_of(participant).get(entry.get_absolute_url()).text
    told = api_client(participant).get(f"/api/v1/submissions/{entry.pk}").text
    for text in (own, told, desk.get(page).text):
        assert "My-Len crashed, with exit status 1" in text and "erected" not in text
    assert "erected" in Job.objects.get(status="failed").traceback
    mended.touch()
    desk.post(test_set.url("organising:tracks_metrics_retry"))
    assert now(entry).scores["My_Len"] == 1 and "crashed" not in desk.get(page).text


def test_one_failing_command_costs_no_other(desk, test_set, program, listing, participant):
    listing.write_text(listing.read_text() + "[Broken]\ncommand = 'echo nan'\n")
    choose(desk, test_set, metrics=["Broken", "My_Len", "ribes"])
    assert set(scored_entry(participant, test_set).scores) == {"exact_bleu", "My_Len", "ribes"}


def test_a_changed_command_scores_everything_again(
    desk, page, test_set, program, participant, rival
):
    choose(desk, test_set, "My_Len")
    old = scored_entry(participant, test_set)
    program.rewrite("print(7)")
    assert "has changed My-Len" in desk.get(page).text
    new = scored_entry(rival, test_set)
    assert now(old).scores["My_Len"] == new.scores["My_Len"] == 7
    assert now(old).signature == new.signature != old.signature


@pytest.mark.parametrize("rest", ["", "[My-Len\n"])
def test_a_removed_command_breaks_nothing_stored(
    desk, page, test_set, program, listing, participant, rival, rest
):
    choose(desk, test_set, metrics="My_Len")
    old = scored_entry(participant, test_set)
    listing.write_text(rest)
    assert ("must mend metrics.toml" if rest else "no longer offers") in desk.get(page).text
    assert "0.4700" in desk.get(test_set.get_absolute_url()).text
    new = scored_entry(rival, test_set, POOR)
    assert (list(new.scores), new.signature) == (["exact_bleu"], old.signature)
    assert choose(desk, test_set, metrics=["My_Len", "bleu"]).status_code == 302
    assert now(old).scores.get("My_Len") == (None if rest else old.scores["My_Len"])


def test_decimals_before_the_release_suit_the_metrics_range(
    desk, client, client_of, page, test_set, scored, participant, rival
):
    other = scored_entry(rival, test_set)
    upload(desk, page, {"Arashi": [0.851234] * 3, "Katsura": [0.853456] * 3})
    choose(desk, test_set, "Kiwi", metrics="chrf")

    def ranked():
        run_jobs()
        rows = client.get("/api/v1/tasks/kyoto/tracks/ja-en/leaderboard").json()["rows"]
        assert all(row["chrf"] == round(row["chrf"], 2) for row in rows)
        return [(row["rank"], row["id"], row["Kiwi"]) for row in rows]

    assert ranked() == [(1, other.pk, 0.8535), (2, scored.pk, 0.8512)]
    assert ", 0.8512)</title>" in client.get(test_set.url("leaderboard:file", "svg")).text
    rows = client.get("/api/v1/tasks/kyoto/summary").json()["rows"]
    assert [(row["rank"], row["score"]) for row in rows] == [(1, 0.8535), (2, 0.8512)]
    for address in (scored.get_absolute_url(), test_set.url("comparison:compare")):
        text = client_of(participant).get(address).text
        assert "0.8512" in text and "0.85123" not in text
    # The other entry shows that the metric is a percentage, of which this one's is just small.
    upload(desk, page, {"Katsura": [85.3456] * 3})
    assert ranked() == [(1, other.pk, 85.35), (2, scored.pk, 0.85)]


def test_negative_scores_need_no_option(desk, page, test_set, program, listing, scored, rival):
    listing.write_text(listing.read_text().replace("worst = 0", ""))
    program.rewrite("print(-abs(len(segment['output']) - len(segment['references'][0])) / 20)")
    poor = scored_entry(rival, test_set, POOR)
    upload(desk, page, {"Arashi": [-1, -2, -6], "Katsura": [0, 0, -1]})
    choose(desk, test_set, "exact_My_Len", metrics="Kiwi", filtered="exact_Kiwi")
    assert (now(scored).scores["Kiwi"], now(poor).scores["exact_Kiwi"]) == (-3, -7)
    assert statistics_of(poor).sentence_scores("exact_My_Len")[:2].tolist() == [-5, -5]
    upload(desk, page, {"Arashi": [-1, -2, -24]})
    assert now(poor).scores["exact_Kiwi"] == -17 and len(program.calls) == 2


def test_a_model_folder_may_change_or_go(
    desk, client_of, page, test_set, listing, scored, rival, tmp_path, monkeypatch
):
    weights = tmp_path / WEIGHTS
    monkeypatch.setattr(
        Estimate, "score", lambda _, each, __: [len(weights.read_text())] * len(each)
    )
    listing.write_text(f"[estimate]\nmodel = {json.dumps(str(tmp_path))}\n")
    (tmp_path / CONFIG).touch()
    weights.write_text("1")
    choose(desk, test_set, metrics="estimate")
    assert now(scored).scores["estimate"] == 1
    weights.write_text("22")
    assert scored_entry(rival, test_set).scores["estimate"] == now(scored).scores["estimate"] == 2
    (tmp_path / CONFIG).unlink()
    choose(desk, test_set, metrics=["estimate", "bleu"])
    new = scored_entry(rival, test_set, POOR)
    assert set(new.scores) == {"exact_bleu", "bleu"} and now(scored).scores["estimate"] == 2
    assert "no longer offers Estimate" in desk.get(page).text
    told = client_of(rival).get(new.get_absolute_url()).text
    assert "does not offer Estimate" in told and str(tmp_path) not in told


def test_a_task_folder_names_listed_commands(tmp_path, program, listing):
    for name, lines in (("source", SENTENCES.sources), ("reference", SENTENCES.references[0])):
        (tmp_path / name).write_text("\n".join(lines))
    (tmp_path / "terms").write_text("Kinkaku-ji\n\n\n\n")
    (tmp_path / "task.toml").write_text(
        'slug = "a"\ntitle = "A"\n[[tracks]]\nslug = "t"\nsource_language = "ja"\n'
        'target_language = "en"\nsource = "source"\nreference = "reference"\nterms = "terms"\n'
        'official_metric = "exact-my-len"\n[summary]\nweights = {exact-My-Len = 1}\n'
    )
    assert import_task(tmp_path).task.tracks.get().official_metric == "exact_My_Len"
    listing.unlink()
    assert import_task(tmp_path).task.tracks.get().official_metric == "exact_My_Len"


def test_uploaded_scores_are_a_metric(desk, page, test_set, scored, rival):
    other = scored_entry(rival, test_set, POOR)
    assert "left out: refB" in upload(desk, page, {"Arashi": [0.1, 0.2, 0.6], "refB": [1]})
    assert now(scored).scores["Kiwi"] == approx(0.3) and "Kiwi" not in now(other).scores
    assert "Not uploaded" in desk.get(page).text
    lacking = desk.get(test_set.url("organising:tracks_metrics_segments") + "&lacking=Kiwi")
    segments = list(map(json.loads, lacking.streaming_content))
    assert [each["output"] for each in segments] == POOR
    upload(desk, page, {segments[0]["system"]: [0.5] * 3}, name="kiwi")
    assert Submission.objects.get(pk=scored.pk).status == "scored"
    assert now(other).intervals["Kiwi"] == [0.5, 0.5]
    upload(desk, page, {"Katsura-System": [0.9] * 3}, scale="100")
    assert (now(other).scores["Kiwi"], now(scored).scores["Kiwi"]) == approx((90, 30))
    upload(desk, page, {"Katsura: System": [0.8] * 3})
    assert now(other).scores["Kiwi"] == approx(80)
    desk.post(test_set.url("organising:tracks_metrics_delete"), {"metric": "Kiwi"})
    assert "Kiwi" not in now(other).scores and not UploadedScores.objects.exists()


def test_uploaded_scores_are_set_against_peoples(desk, organiser, page, test_set, scored, rival):
    scored_entry(rival, test_set, POOR)
    upload(desk, page, {"Arashi": [0.1, 0.2, 0.6], "Katsura": [0.1] * 3}, name="My-Kiwi")
    run_jobs()
    published(organiser, imported(organiser, test_set, ratings_text({"Arashi": 80, "Katsura": 60})))
    address = "/tasks/kyoto/human/correlations/"
    desk.get(address)
    run_jobs()
    assert "My-Kiwi" in desk.get(address).text
    points = csv.DictReader(io.StringIO(desk.get(f"{address}?file=points.csv").text))
    assert [float(point["My_Kiwi"]) for point in points] == approx([0.3, 0.1])


def test_a_learned_metric_takes_the_operators_options(desk, test_set, listing, scored, monkeypatch):
    monkeypatch.setattr(BertScore, "score", lambda self, each, _: [self.layer / 10] * len(each))
    listing.write_text('[BERTScore]\nmodel = "/srv/secret/tiny"\nlayer = 3\nscale = 100\n')
    choose(desk, test_set, metrics="bertscore")
    run_jobs("scoring", "analysis")
    assert "bertscore" not in Submission.objects.get().scores
    assert now(scored).scores["bertscore"] == approx(30)
    shown = f"{score_command(test_set, 'a.txt')} {now(scored).signature}"
    assert "--metric-option bertscore.layer=3" in shown and "secret" not in shown


def test_an_entry_waits_for_its_official_scores(
    desk, client_of, page, task, test_set, scored, participant, rival
):
    assert "has a score of 6" in upload(desk, page, {"Arashi": [1, 2, 6]}, scale="-1", worst="5")
    upload(desk, page, {"Arashi": [1, 2, 6]}, scale="-1", worst="25")
    choose(desk, test_set, "exact_Kiwi")
    late = scored_entry(rival, test_set, POOR)
    assert (late.status, now(scored).scores["exact_Kiwi"]) == ("waiting", -3)
    assert "not ranked yet: 1" in desk.get(test_set.get_absolute_url()).text
    assert "once they have uploaded" in client_of(rival).get(late.get_absolute_url()).text
    assert api_client(rival).get(f"/api/v1/submissions/{late.pk}").json()["status"] == "waiting"
    assert "need your uploaded scores" in str(obstacles(task)[0])
    choose_primary(Viewer(rival, task), late)
    scored_entry(rival, test_set, GOOD, "Unranked")
    upload(desk, page, {"Katsura: System": [0, 0, 1]})
    assert now(late).scores["exact_Kiwi"] == -17 and not obstacles(task)
    assert "Kiwi" not in score_command(test_set, "a.txt")


def test_uploaded_scores_count_only_for_the_data_they_were_made_on(desk, page, test_set, scored):
    upload(desk, page, {"Arashi": [1, 2, 3]})
    seen = desk.get(page).context["form"].initial["scored_on"]
    correct_reference(test_set)
    assert "Kiwi" not in now(scored).scores and "For earlier data" in desk.get(page).text
    assert "changed after you opened" in upload(desk, page, {"Arashi": [4] * 3}, scored_on=seen)
    correct_reference(test_set, SENTENCES.references[0][2])
    assert now(scored).scores["Kiwi"] == 2


def test_an_upload_is_refused_whole_where_it_is_unclear(
    desk, page, test_set, program, scored, participant
):
    scored_entry(participant, test_set, POOR, "Second")
    good = {"Second": [1, 2, 3]}
    for scores, name, reason in (
        (good | {"Arashi": [1, 2, 3]}, "", f"could be any of submission-{scored.pk}, "),
        (good | {"Arashi: Second": [1, 2, 3]}, "", "are one entry"),
        (good | {"System": [1, 2]}, "", "2 scores for System"),
        ({"Nobody": [1, 2, 3]}, "", "None of its systems"),
        (good, "my-len", "already names a metric"),
        (good, "<b>", "cannot name a metric"),
    ):
        assert reason in upload(desk, page, scores, name=name)
    assert not UploadedScores.objects.exists()

import json
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from typer.testing import CliRunner

from tests.platform.estimation.helpers import PAGE, check, estimates, output, worst_lines
from tests.platform.world import api_client, attachment, change, run_jobs
from yakugo.commands import client
from yakugo.commands.submit import app
from yakugo_learned.estimation import head
from yakugo_learned.estimation.estimator import Estimator
from yakugo_platform.accounts.models import User
from yakugo_platform.doubts.guesses import MOST_KEPT
from yakugo_platform.doubts.jobs import make_guess
from yakugo_platform.doubts.models import Guess
from yakugo_platform.estimation.jobs import fetch_estimator
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.running import run_job
from yakugo_platform.jobs.turns import in_turn
from yakugo_platform.tasks.texts import as_file, texts_of
from yakugo_platform.teams.forming import add_member

UPLOAD = "/tasks/kyoto/tracks/zh-en/upload/"


@pytest.fixture
def offered(desk, test_set):
    desk.post(PAGE + "checks/", {"decision": "on"})
    run_jobs()


def waiting():
    return Job.objects.filter(status="queued").count()


def test_nothing_runs_unless_an_organiser_asked(participant, test_set, client_of):
    assert check(participant, output(test_set))["doubts"] is None
    form = {"file": attachment(output(test_set)), "check": ""}
    assert "guess" not in client_of(participant).post(UPLOAD, form, follow=True).text
    assert not Job.objects.exists()


@pytest.mark.parametrize("fields", [{"has_torch": False}, {"queue": "scoring"}])
def test_without_a_worker_that_has_torch_a_check_is_as_ever(
    offered, worker, participant, test_set, desk, fields
):
    change(worker, **fields)
    assert check(participant, output(test_set))["doubts"] is None
    assert not waiting() and "No worker can run the estimator" in desk.get(PAGE).text


def test_a_check_answers_first_and_its_guess_follows(offered, participant, test_set):
    lines = output(test_set)
    report = check(participant, lines)
    assert (report["exact_match"], report["doubts"]["status"]) == (100, "queued")
    run_jobs("gpu")
    doubts = api_client(participant).get(f"/api/v1/doubts/{report['doubts']['id']}").json()
    expected, sources = estimates(test_set, lines), texts_of(test_set).sources
    # Each line starts with its term, which is never marked.
    without_term = [each._replace(words=each.words[1:]) for each in expected]
    assert any(expected[each["line"] - 1].tags[0] == "BAD" for each in doubts["sentences"])
    assert doubts["sentences"] == [
        {
            "line": line,
            "source": sources[line - 1],
            "output": lines[line - 1],
            "spans": list(map(list, without_term[line - 1].bad_spans)),
        }
        for line in worst_lines(test_set, lines)[:10]
    ]
    assert "weak guess" in doubts["caution"]
    assert check(participant, lines)["doubts"] == doubts and not waiting()
    assert Guess.objects.get().lines is None


def test_empty_lines_and_wrong_files_are_left_to_the_check(offered, participant, test_set):
    assert check(participant, texts_of(test_set).sources)["doubts"] is None
    check(participant, lines := ["", *output(test_set)[1:]])
    run_jobs()
    assert 1 not in [each["line"] for each in check(participant, lines)["doubts"]["sentences"]]


def test_the_page_waits_and_then_marks_words(offered, participant, test_set, client_of):
    browser, form = client_of(participant), {"file": attachment(output(test_set)), "check": ""}
    page = browser.post(UPLOAD, form).url
    assert 'hx-select="#doubts"' in browser.get(page).text
    run_jobs()
    sentence = {"line": 2, "source": "s", "output": "a <b> c", "spans": [[2, 5]]}
    Guess.objects.update(sentences=[sentence])
    for text in (browser.get(page).text, browser.get(Guess.objects.get().get_absolute_url()).text):
        assert 'a <mark class="doubtful">&lt;b&gt;</mark> c' in text
        assert "A weak guess" in text and 'hx-select="#doubts"' not in text


def test_only_the_team_sees_it(offered, participant, rival, organiser, test_set, client_of):
    pk = check(participant, output(test_set))["doubts"]["id"]
    add_member(participant.memberships.get().team, mate := User.objects.create_user("mate"))
    for user, status in ((mate, 200), (rival, 404), (organiser, 404)):
        assert client_of(user).get(f"/doubts/{pk}/").status_code == status
        assert api_client(user).get(f"/api/v1/doubts/{pk}").status_code == status
    assert check(rival, output(test_set))["doubts"]["id"] != pk


def test_a_team_has_one_waiting_and_three_a_day(offered, participant, rival, test_set):
    for number in range(5):
        check(participant, output(test_set, f"w{number}"))
    assert waiting() == Guess.objects.count() == 1
    for ending in ("w4", "w5", "w6"):
        assert check(participant, output(test_set, ending))["doubts"]["status"] == "queued"
        run_jobs()
    refused = check(participant, output(test_set, "w7"))["doubts"]
    assert (refused["status"], refused["id"], waiting()) == ("none", None, 0)
    assert "3 in 24 hours" in refused["reason"]
    assert check(participant, output(test_set, "w5"))["doubts"]["status"] == "done"
    assert check(rival, output(test_set, "w7"))["doubts"]["status"] == "queued"
    Guess.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert check(participant, output(test_set, "w7"))["doubts"]["status"] == "queued"
    assert Guess.objects.count() == 1


def test_a_failure_is_said_without_its_cause_and_costs_no_guess(
    offered, participant, test_set, monkeypatch, tmp_path
):
    with monkeypatch.context() as broken:
        broken.setattr(head, "SHIPPED", tmp_path)
        for _ in range(MOST_KEPT):
            pk = check(participant, output(test_set))["doubts"]["id"]
            run_jobs()
    doubts = api_client(participant).get(f"/api/v1/doubts/{pk}").json()
    assert doubts["status"] == "none" and doubts["reason"].startswith("The site could not")
    assert check(participant, output(test_set))["doubts"]["status"] == "queued"
    assert Job.objects.filter(status="failed").count() == MOST_KEPT


def test_a_guess_gives_way_and_goes_on_where_it_stopped(
    offered, participant, test_set, task, monkeypatch
):
    counts, estimate = [], Estimator.estimate

    def counting(estimator, sources, *others):
        counts.append(len(sources))
        return estimate(estimator, sources, *others)

    monkeypatch.setattr(Estimator, "estimate", counting)
    check(participant, output(test_set))
    other = fetch_estimator.enqueue(task.pk, "a team")
    run_job(make_guess.latest(Guess.objects.get().pk).pk)
    assert (counts, waiting(), in_turn("gpu", 1).first()) == ([32], 2, other)
    run_job(other.pk)
    run_jobs()
    assert counts == [32, 8, 10] and len(Guess.objects.get().sentences) == 10


def test_turning_it_off_ends_every_guess(offered, participant, test_set, desk, client_of):
    page = check(participant, output(test_set))["doubts"]["url"]
    desk.post(PAGE + "checks/", {"decision": "off"})
    assert client_of(participant).get(page, headers={"HX-Request": "true"})["HX-Refresh"]
    assert not (waiting() or Guess.objects.exists())
    assert check(participant, output(test_set))["doubts"] is None


@pytest.fixture
def submit(participant, test_set, tmp_path, monkeypatch):
    """The command, on this process's site. The worker works while the command sleeps."""
    site = api_client(participant)

    def answer(transport, request):
        kind = request.headers.get("Content-Type", "")
        reply = site.generic(request.method, request.url.path, request.read(), kind)
        return httpx.Response(reply.status_code, content=reply.content)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    monkeypatch.setattr(client.time, "sleep", lambda seconds: run_jobs())
    (path := tmp_path / "output.txt").write_text(as_file(output(test_set)))
    words = [str(path), "--url", "http://testserver", "--token", "any"]
    return lambda *more: CliRunner().invoke(app, [*words, *more])


def test_the_command_waits_only_when_asked_to(offered, submit, test_set):
    assert "under way" in submit("--check").stderr and waiting()
    done, worst = submit("--doubts", "--format", "csv"), worst_lines(test_set, output(test_set))
    assert [int(row.split(",")[1]) for row in done.stdout.splitlines()[1:]] == worst[:10]
    assert "weak guess" in done.stderr
    later = submit("--check", "--format", "json")
    assert json.loads(later.stdout)["doubts"]["status"] == "done"
    assert output(test_set)[worst[0] - 1] in later.stderr


def test_the_command_says_when_there_is_no_guess(submit):
    assert "guess" not in submit("--check").stderr
    assert "makes no guess for zh-en" in str(submit("--doubts").exception)


def test_the_command_says_why_a_wrong_file_gets_no_guess(offered, submit, test_set, tmp_path):
    (tmp_path / "output.txt").write_text(as_file(texts_of(test_set).sources))
    refusal, warning, *_ = str(submit("--doubts").exception).splitlines()
    assert "zh-en seems to be the wrong one" in refusal and "source" in warning

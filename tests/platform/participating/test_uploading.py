import shlex
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from tests.platform.world import GOOD, api_client, attachment, change, join, run_jobs, submit
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.texts import as_file

FORM = "/tasks/kyoto/tracks/ja-en/upload/"
API = "/api/v1/tasks/kyoto/tracks/ja-en/submissions"


def test_an_upload_is_queued_and_then_scored(participant, test_set):
    api = api_client(participant)
    reply = api.post(API, {"file": attachment(), "name": "First"})
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    run_jobs()
    entry = api.get(f"/api/v1/submissions/{reply.json()['id']}").json()
    assert entry["status"] == "scored"
    assert entry["scores"]["name"] == "First"
    assert entry["scores"]["exact_match"] == 100
    assert entry["scores"]["exact_bleu"] == entry["scores"]["bleu"] > 50
    assert 0 < entry["scores"]["ribes"] < 100


def test_a_file_comes_back_byte_for_byte(participant, test_set, client_of):
    data = '\ufeff\\"Kinkaku-ji\\" \r\n"a\\\\b"\r\n=1+1\r\n\r\n'.encode()
    browser = client_of(participant)
    page = browser.post(FORM, {"file": attachment(data, '"結果".txt')}).url
    assert browser.get(f"{page}original/").content == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_file(GOOD[:2]).encode(), "3"),
        (as_file(["金閣寺"] * 3).encode("shift_jis"), "UTF-8"),
        (b"a\0\nb\nc\n", "NUL"),
    ],
)
def test_a_bad_file_is_refused_at_once_alike_by_form_and_api(
    participant, test_set, client_of, data, cause
):
    reply = api_client(participant).post(API, {"file": attachment(data)})
    form = client_of(participant).post(FORM, {"file": attachment(data)}).context["form"]
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert form.non_field_errors() == [reply.json()["detail"]]
    assert not Submission.objects.exists()


def test_a_named_encoding_is_read(participant, test_set):
    file = attachment(as_file(GOOD).encode("utf-16"))
    assert (
        api_client(participant).post(API, {"file": file, "encoding": "utf-16"}).status_code == 202
    )
    assert Submission.objects.get().upload.lines == GOOD


def test_empty_lines_score_zero_and_are_ranked(participant, test_set):
    submit(participant, test_set, ["", "", ""])
    run_jobs()
    assert Submission.objects.valid().get().scores["exact_bleu"] == 0


def test_api_errors_have_a_detail(client, participant, test_set):
    api = api_client(participant)
    replies = {
        401: client.post(API, {"file": attachment()}, headers={"Authorization": "Bearer wrong"}),
        404: api.post(API.replace("ja-en", "xx"), {"file": attachment()}),
        422: api.post(API, {"name": "No file"}),
        400: api.post(API, {"file": attachment(), "name": "a\0b"}),
    }
    for status, reply in replies.items():
        assert reply.status_code == status
        assert isinstance(reply.json()["detail"], str)


def test_checking_a_file_makes_no_entry(participant, test_set, client_of):
    lines = [GOOD[0].replace("Ashikaga Y", "AshikagaY"), *GOOD[1:]]
    page = client_of(participant).post(FORM, {"file": attachment(lines), "check": ""}, follow=True)
    assert "66.67" in page.text
    assert "near miss: spaces" in page.text
    assert not Submission.objects.exists()


def test_one_second_late_is_refused_alike_by_form_and_api(participant, test_set, phase, client_of):
    change(phase, closes=timezone.now() - timedelta(seconds=1), time_zone="AoE")
    reply = api_client(participant).post(API, {"file": attachment()})
    form = client_of(participant).post(FORM, {"file": attachment()}).context["form"]
    assert reply.status_code == 403
    assert reply.json()["detail"].endswith("AoE.")
    assert form.non_field_errors() == [reply.json()["detail"]]


def test_an_extension_is_for_one_team(participant, rival, test_set, phase):
    change(phase, closes=timezone.now() - timedelta(hours=1))
    team = participant.memberships.get().team
    team.extensions.create(phase=phase, closes=timezone.now() + timedelta(hours=1))
    assert submit(participant, test_set).pk
    with pytest.raises(Forbidden, match="deadline"):
        submit(rival, test_set)


def test_only_an_approved_team_uploads_and_only_once_the_phase_opens(task, participant, test_set):
    with pytest.raises(Forbidden, match="approved"):
        submit(join(task, "waiting", "Waiting", status="pending"), test_set)
    change(test_set.phase, opens=timezone.now() + timedelta(hours=1))
    with pytest.raises(Forbidden, match="opens"):
        submit(participant, test_set)


def test_the_daily_quota_renews_and_the_total_does_not(participant, test_set, phase):
    change(phase, daily_limit=1, total_limit=2, time_zone="Asia/Tokyo")
    first = submit(participant, test_set)
    with pytest.raises(Forbidden, match=r"renews at .* 00:00 JST"):
        submit(participant, test_set)
    change(first, created_at=first.created_at - timedelta(days=1))
    change(submit(participant, test_set), created_at=first.created_at)
    with pytest.raises(Forbidden, match="track's upload limit"):
        submit(participant, test_set)


def test_a_failed_entry_uses_no_quota(participant, test_set, phase):
    change(phase, total_limit=1)
    change(submit(participant, test_set), status="failed")
    assert submit(participant, test_set).pk


def at_once(calls):
    start = threading.Barrier(len(calls))

    def make(call):
        start.wait()
        with closing(connection):
            return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(make, calls))


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_uploads_one_takes_the_last_slot(participant, test_set, phase):
    change(phase, total_limit=1)
    posts = [partial(api_client(participant).post, API, {"file": attachment()}) for _ in range(5)]
    assert sorted(reply.status_code for reply in at_once(posts)) == [202, 403, 403, 403, 403]


@pytest.mark.django_db(transaction=True)
def test_simultaneous_actions_on_one_file_take_turns(task, participant, test_set, client_of):
    check = client_of(participant).post(FORM, {"file": attachment(), "check": ""}).url
    at_once([partial(client_of(participant).post, check, {"name": "Once"}) for _ in range(4)])
    run_jobs()
    entry = f"/api/v1/submissions/{Submission.objects.get().pk}"
    calls = ["primary", "withdraw", "human-evaluation"] * 2
    at_once([partial(api_client(participant).post, f"{entry}/{call}") for call in calls])
    assert not Submission.objects.filter(Q(is_chosen=True) | Q(for_human_evaluation=True))
    assert task.log.filter(message__template="Withdrew {entry}.").count() == 1


def test_the_command_beside_a_score_gives_that_score(
    scored, organiser, client_of, yakugo_command, tmp_path
):
    browser = client_of(organiser)
    words = shlex.split(browser.get(scored.get_absolute_url()).context["command"])
    (tmp_path / words[2]).write_bytes(browser.get(f"{scored.get_absolute_url()}lines/").content)
    for name in ("reference.txt", "terms.dic"):
        (tmp_path / name).write_bytes(browser.get(f"/tasks/kyoto/tracks/ja-en/data/{name}").content)
    printed = yakugo_command(*words[1:], "--format", "json", cwd=tmp_path).stdout
    assert repr(scored.scores["exact_bleu"]) in printed
    assert scored.signature in printed

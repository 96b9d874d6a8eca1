"""In every state, pages and the API offer exactly what the actions accept."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.platform.world import (
    NEAR_MISS,
    SENTENCES,
    api_client,
    attachment,
    change,
    scored_entry,
    submit,
    viewer_of,
)
from yakugo.messages import Message
from yakugo_platform.jobs.arrival import ARRIVED_AT
from yakugo_platform.jobs.models import Job
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.participating import entries
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.jobs import mark_failed
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.quotas import require_room_to_retry

FORM = "/tasks/kyoto/tracks/ja-en/upload/"
TRACK = "/api/v1/tasks/kyoto/tracks/ja-en"
HOUR = timedelta(hours=1)


def extend(entry, by):
    change(entry.test_set.phase, closes=timezone.now() - 2 * HOUR)
    entry.team.extensions.create(phase=entry.test_set.phase, closes=timezone.now() + by)


def decline(entry):
    change(entry.team.task, licence="Research only.")
    change(entry.team, status="declined")


ALL = {"upload", "primary", "evaluate", "withdraw"}
STATES = {
    "open": (lambda entry: None, ALL),
    "extended": (lambda entry: extend(entry, HOUR), ALL),
    "extension over": (lambda entry: extend(entry, -HOUR), {"evaluate"}),
    "spent": (lambda entry: change(entry.test_set.phase, total_limit=1), ALL - {"upload"}),
    "new licence": (lambda entry: change(entry.team.task, licence="New."), ALL - {"upload"}),
    "declined": (decline, {"withdraw"}),
    "closed": (lambda entry: change(entry.test_set.phase, closes=timezone.now()), {"evaluate"}),
    "frozen": (lambda entry: change(entry.team.task, frozen_at=timezone.now()), set()),
}


@pytest.mark.parametrize("state", STATES)
def test_what_is_offered_is_what_is_accepted(state, scored, participant, client_of):
    enter_state, expected = STATES[state]
    enter_state(scored)
    browser, script = client_of(participant), api_client(participant)
    page, track = browser.get(scored.get_absolute_url()).text, script.get(TRACK).json()
    calls = {"primary": "primary", "evaluate": "human-evaluation", "withdraw": "withdraw"}
    for decision, call in calls.items():
        with transaction.atomic():
            is_accepted = script.post(f"/api/v1/submissions/{scored.pk}/{call}").status_code == 200
            transaction.set_rollback(True)
        assert is_accepted == (f'value="{decision}"' in page) == (decision in expected), decision
    offers = [
        "Upload and score" in browser.get(FORM).text,
        "Upload to ja-en" in browser.get("/tasks/kyoto/").text,
        "Upload to ja-en" in browser.get("/tasks/kyoto/submissions/").text,
        track["left_now"] != 0,
    ]
    reply = script.post(f"{TRACK}/submissions", {"file": attachment()})
    assert {*offers, reply.status_code == 202} == {"upload" in expected}
    assert track["refusal"] == reply.json().get("detail")


def test_a_team_with_an_extension_does_not_read_closed(scored, participant, rival, client_of):
    extend(scored, HOUR)
    own, other = (client_of(user).get("/tasks/kyoto/").text for user in (participant, rival))
    assert "Open for your team" in own and "is extended to" in own and "Closed" not in own
    assert "Closed" in other and "extended" not in other
    assert 'type="file"' not in client_of(rival).get(FORM).text


def test_a_declined_team_is_told_so_and_not_to_accept_the_licence(scored, participant, client_of):
    decline(scored)
    for address in ("/tasks/kyoto/", "/tasks/kyoto/team/", FORM):
        page = client_of(participant).get(address).text
        assert "have declined your team" in page
        assert "ccept the" not in page


@pytest.mark.parametrize(
    ("daily", "total", "closes_today", "left", "tomorrow"),
    [
        (3, 1, False, 0, None),
        (1, 5, False, 0, 1),
        (3, 9, False, 2, 3),
        (3, 3, False, 2, None),
        (1, None, True, 0, None),
        (None, None, False, None, None),
    ],
)
def test_the_quota_is_what_can_be_uploaded_now_and_when_that_changes(
    participant, test_set, phase, daily, total, closes_today, left, tomorrow
):
    noon = timezone.now().replace(hour=12)
    change(submit(participant, test_set), created_at=noon)
    closes = noon + HOUR if closes_today else None
    change(phase, daily_limit=daily, total_limit=total, closes=closes)
    allowance = viewer_of(participant, test_set).allowance(test_set, noon)
    assert allowance.left == left
    assert (allowance.renews_at and allowance.quota.left_tomorrow) == tomorrow
    assert ("renews" in str(allowance.refusal)) == bool(left == 0 and tomorrow)


def test_withdrawing_or_failing_is_no_way_round_the_limit(participant, test_set, phase):
    change(phase, daily_limit=2)
    failed = submit(participant, test_set)
    mark_failed(failed.pk, Message("Out of time."))
    Job.objects.all().delete()
    require_room_to_retry(failed)
    withdrawn, failed_later = (scored_entry(participant, test_set) for _ in range(2))
    entries.withdraw(viewer_of(participant, test_set), withdrawn)
    change(failed_later, status="failed")
    require_room_to_retry(failed_later)
    for attempt in (lambda: submit(participant, test_set), lambda: require_room_to_retry(failed)):
        with pytest.raises(Forbidden, match="limit"):
            attempt()


@pytest.mark.parametrize("address", [FORM, f"{TRACK}/submissions"])
def test_an_upload_counts_from_when_it_arrived(participant, test_set, phase, client_of, address):
    change(phase, closes=timezone.now() - HOUR)
    client = client_of(participant) if address == FORM else api_client(participant)
    client.post(address, {"file": attachment()}, **{ARRIVED_AT: phase.closes})
    assert Submission.objects.get().created_at == phase.closes


@pytest.fixture
def two_phases(task, test_set):
    later = task.phases.create(slug="test", opens=timezone.now() - 3 * HOUR)
    return set_texts(test_set.track, later, SENTENCES, None, shared_with=["main"])


def test_with_two_phases_open_none_is_picked_and_each_is_named(participant, two_phases, client_of):
    browser, script = client_of(participant), api_client(participant)
    for call in ("submissions", "check"):
        assert "main, test" in script.post(f"{TRACK}/{call}", {"file": attachment()}).text
    choice = browser.post(FORM, {"file": attachment()}, follow=True).text
    assert not Submission.objects.exists()
    for page in (choice, browser.get("/tasks/kyoto/").text):
        assert "Upload to ja-en (main phase)" in page and "Upload to ja-en (test phase)" in page
    assert "Upload to ja-en (main phase)" in browser.get(f"{FORM}?phase=main").text
    assert (
        "Phase: main"
        in browser.post(f"{FORM}?phase=main", {"file": attachment()}, follow=True).text
    )
    assert "Phase: main" in browser.get("/tasks/kyoto/submissions/").text


def test_the_only_phase_open_to_the_team_needs_no_name(participant, scored, two_phases, client_of):
    extend(scored, HOUR)
    change(two_phases.phase, closes=timezone.now())
    reply = api_client(participant).post(f"{TRACK}/submissions", {"file": attachment()})
    assert reply.json()["phase"] == "main"
    assert f'action="{FORM}?phase=main"' in client_of(participant).get(FORM).text


def test_scores_have_two_decimals_until_the_release(participant, organiser, test_set, client_of):
    entry = scored_entry(participant, test_set, [*NEAR_MISS[:2], "Stones."])

    def most_decimals(user):
        reply = api_client(user).get(f"/api/v1/submissions/{entry.pk}").json()
        del reply["scores"]["signature"]
        figures = client_of(user).get(entry.get_absolute_url()).context["figures"]
        texts = reply["scores"], reply["scores"]["intervals"], figures
        return [max(map(len, re.findall(r"\d\.(\d+)", str(text)))) for text in texts]

    assert most_decimals(participant) == [2, 2, 2]
    assert min(most_decimals(organiser)) > 2
    change(test_set.phase, released_at=timezone.now())
    assert min(most_decimals(participant)) > 2

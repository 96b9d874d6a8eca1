import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from tests.platform.forms import form_fields
from tests.platform.world import GOOD, POOR, api_client, attachment
from yakugo_platform.accounts.adapter import AccountAdapter
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions import entering
from yakugo_platform.submissions.models import Submission
from yakugo_platform.web.models import Receipt

UPLOAD = "/tasks/kyoto/tracks/ja-en/upload/"
CALL = "/api/v1/tasks/kyoto/tracks/ja-en/submissions"
KEY = {"Idempotency-Key": "first"}


def page_token(browser, address=UPLOAD):
    name = "csrfmiddlewaretoken"
    return {name: form_fields(browser.get(address), name)[name]}


def test_a_second_visit_or_another_file_is_no_repeat(client_of, participant, test_set):
    browser = client_of(participant)
    first, second = page_token(browser), page_token(browser)
    places = [
        browser.post(UPLOAD, token | {"file": attachment(lines)})["Location"]
        for token, lines in [(first, GOOD), (first, GOOD), (first, POOR), (second, GOOD)]
    ]
    assert places[0] == places[1]
    assert len(set(places)) == Submission.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_clicks_at_one_moment_all_lead_to_one_entry(client_of, participant, test_set, monkeypatch):
    browsers = [client_of(participant) for _ in range(3)]
    token, store = page_token(browsers[0]), entering.Upload.objects.create
    monkeypatch.setattr(
        entering.Upload.objects, "create", lambda **fields: time.sleep(0.2) or store(**fields)
    )

    def click(browser):
        try:
            return browser.post(UPLOAD, token | {"file": attachment()})["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(click, browsers)) == {Submission.objects.get().get_absolute_url()}


def test_a_refusal_is_not_kept(client_of, organiser, phase):
    desk, page = client_of(organiser), "/tasks/kyoto/organise/phases/main/"
    token = page_token(desk, page)
    desk.post(f"{page}delete/", token, headers={"Referer": f"http://testserver{page}"})
    phase.task.phases.create(slug="other")
    desk.post(f"{page}delete/", token)
    assert phase.task.phases.get().slug == "other"


def test_a_reload_makes_no_second_token_and_keeps_no_secret(client_of, participant):
    browser = client_of(participant)
    fields = page_token(browser, "/accounts/") | {"name": "Laptop"}
    assert "ykg_" in browser.post("/accounts/", fields).text
    again = browser.post("/accounts/", fields, follow=True)
    assert "has been done once" in again.text
    assert participant.tokens.count() == 1
    assert Receipt.objects.get().body is None


def test_an_idempotency_key_gives_the_first_answer_again(participant, rival, test_set):
    caller = api_client(participant)
    first, second = (caller.post(CALL, {"file": attachment()}, headers=KEY) for _ in range(2))
    assert (second.status_code, second.json()) == (202, first.json())
    assert second["Idempotent-Replayed"] == "true"
    assert caller.post(CALL, {"file": attachment(POOR)}, headers=KEY).status_code == 422
    theirs = api_client(rival).post(CALL, {"file": attachment()}, headers=KEY)
    assert theirs.json()["id"] != first.json()["id"]
    assert Client().post(CALL, {"file": attachment()}, headers=KEY).status_code == 401


def test_a_call_that_gave_a_secret_is_not_answered_again(participant):
    caller, body = api_client(participant), {"name": "Laptop"}
    answers = [caller.post("/api/v1/tokens", body, "application/json", headers=KEY) for _ in "12"]
    assert [answer.status_code for answer in answers] == [201, 409]
    assert Receipt.objects.get().body is None


def test_a_sign_up_that_its_twin_overtakes_is_told_to_sign_in(client, monkeypatch):
    def overtaken(adapter, request, user):
        User.objects.create_user(user.username)

    monkeypatch.setattr(AccountAdapter, "populate_username", overtaken)
    fields = {"username": "aoi", "email": "aoi@example.org", "password1": "kamo-river-1"}
    before = {"Referer": "http://testserver/accounts/signup/"}
    page = client.post("/accounts/signup/", fields, headers=before, follow=True)
    assert "The account aoi was made a moment ago" in page.text

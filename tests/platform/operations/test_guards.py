from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.test import Client

from tests.platform.annotation.campaigns import long_test_set, new_annotator, new_campaign
from tests.platform.world import api_client, attachment, change
from yakugo_platform.operations.guards import WRONG_LINKS_PER_MINUTE
from yakugo_platform.submissions.models import Submission
from yakugo_platform.teams.models import Team
from yakugo_platform.web import rates

UPLOADS = "/api/v1/tasks/kyoto/tracks/ja-en/submissions"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stopped, 20 seconds into a minute."""
    clock = SimpleNamespace(time=lambda: 20)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def upload(client, **options):
    return client.post(UPLOADS, {"file": attachment()}, **options)


def guess(client, link, times=WRONG_LINKS_PER_MINUTE, **options):
    return {client.get(link.format(number), **options).status_code for number in range(times)}


@pytest.mark.parametrize(
    ("path", "megabytes", "limit"), [(UPLOADS, 52, "50 MB"), ("/tasks/kyoto/", 202, "200 MB")]
)
def test_a_large_request_is_refused_unread(
    client, django_assert_num_queries, path, megabytes, limit
):
    with django_assert_num_queries(0):
        response = client.post(path, {"file": attachment()}, CONTENT_LENGTH=str(megabytes * 10**6))
    assert response.status_code == 413
    assert limit in (response.json()["detail"] if path == UPLOADS else response.text)


def test_a_large_body_without_files_is_refused(client):
    response = client.post("/annotate/any/answers/", " " * 5_000_001, "application/json")
    assert (response.status_code, "5 MB" in response.json()["detail"]) == (413, True)


def test_one_sender_is_limited_for_a_minute_and_alone(
    settings, clock, participant, rival, test_set
):
    settings.UPLOADS_PER_MINUTE = 2
    script = api_client(participant)
    responses = [upload(script) for _ in range(12)]
    assert [response.status_code for response in responses] == [202] * 2 + [429] * 10
    assert responses[-1]["Retry-After"] == "40"
    assert "in 40 seconds" in responses[-1].json()["detail"]
    assert Submission.objects.count() == 2
    assert upload(api_client(rival)).status_code == 202
    clock.time = lambda: 60
    assert upload(script).status_code == 202


def test_changing_tokens_does_not_lift_the_limit(settings, client):
    settings.UPLOADS_PER_MINUTE = 1
    statuses = [upload(client, HTTP_AUTHORIZATION=f"Bearer {n}").status_code for n in range(6)]
    assert statuses == [401] * 5 + [429]


def test_counts_made_at_once_are_all_kept():
    with ThreadPoolExecutor(8) as pool:
        counts = pool.map(lambda _: rates.Counter("trial", "someone").count(), range(40))
    assert sorted(counts) == list(range(1, 41))


@pytest.mark.parametrize("link", ["/invitations/wrong{}/", "/annotate/wrong{}/"])
def test_guessing_links_is_stopped(client, participant, link):
    right = Team.objects.get().invitation_url
    assert guess(client, link) <= {400, 403, 404}
    assert client.get(right).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.1").get(right).status_code == 200


def test_right_links_and_one_stale_link_are_not_guesses(client, task, phase, organiser):
    campaign = new_campaign(organiser, long_test_set(task, phase))
    names = map(str, range(WRONG_LINKS_PER_MINUTE + 1))
    links = [new_annotator(organiser, campaign, name).get_absolute_url() for name in names]
    change(campaign, closed_at=campaign.created_at)
    assert {client.get(link).status_code for link in links} == {403}
    assert guess(client, "/annotate/stale/", WRONG_LINKS_PER_MINUTE + 1) == {403}


@pytest.mark.parametrize(("proxies", "neighbour"), [(0, 429), (1, 403)])
def test_only_a_trusted_proxy_names_the_client(settings, client, proxies, neighbour):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    guess(client, "/annotate/wrong{}/", HTTP_X_FORWARDED_FOR="2001:db8::1")
    assert guess(client, "/annotate/a/", 1, HTTP_X_FORWARDED_FOR="192.0.2.1, 2001:db8::2") == {429}
    assert guess(client, "/annotate/a/", 1, HTTP_X_FORWARDED_FOR="192.0.2.1") == {neighbour}


def test_guessing_passwords_is_stopped(organiser):
    organiser.set_password("right")
    organiser.save()

    def sign_in(password):
        return Client().post("/accounts/login/", {"login": "organiser", "password": password})

    assert sign_in("right").status_code == 302
    for _ in range(5):
        sign_in("wrong")
    assert "Too many failed login attempts" in sign_in("right").text

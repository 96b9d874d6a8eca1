import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.platform.annotation.campaigns import new_annotator, new_campaign, rate_batch
from tests.platform.world import change
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.models import Item
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.annotation.registry import PROTOCOLS, Protocol


def send(annotator, **fields):
    reply = {"batch": 1, "screen": 0, "answers": [70], "stamp": "one", "seconds": 9} | fields
    client = Client(enforce_csrf_checks=True)
    return client.post(f"{annotator.get_absolute_url()}answers/", reply, "application/json")


def state_of(response):
    return json.loads(re.search(r'<script id="state"[^>]*>(.*?)</script>', response.text)[1])


def scores():
    return list(Item.objects.exclude(score=None).order_by("pk").values_list("score", flat=True))


def at_once(*calls):
    def run(call):
        with closing(connection):
            return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@pytest.fixture
def batch(first):
    return take_batch(first)


def test_opening_a_link_takes_no_batch_and_shows_practice(client, first):
    state = state_of(client.get(first.get_absolute_url()))
    assert (state["batch"], len(state["screens"])) == (None, 4)
    assert state["screens"][0]["contents"][0]["source"].startswith("由于")
    assert not first.batches.exists()


@pytest.mark.parametrize(
    ("pair", "start", "languages"),
    [
        (("zh-TW", "en-GB"), "由於", ["zh-Hant", "en"]),
        (("zh-CN", "ja"), "由于", ["zh", "ja"]),
        (("ar", "th"), "The bridge", ["en", "en"]),
    ],
)
def test_practice_follows_the_tracks_languages(client, test_set, first, pair, start, languages):
    change(test_set.track, source_language=pair[0], target_language=pair[1])
    (content,) = state_of(client.get(first.get_absolute_url()))["screens"][0]["contents"]
    assert (content["source"][: len(start)], content["languages"]) == (start, languages)


def test_there_is_no_practice_until_there_is_work(client, viewer, first, batch, second):
    def page():
        state = state_of(client.get(second.get_absolute_url()))
        return state["hasRunOut"], len(state["screens"])

    assert page() == (True, 0)
    campaigns.revoke(viewer, first)
    assert page() == (False, 4)


@pytest.mark.parametrize("protocol", ["direct", "contrastive"])
def test_the_page_tells_neither_systems_nor_controls(client, organiser, test_set, protocol):
    campaign = new_campaign(organiser, test_set, protocol=protocol, shows_terms=True)
    annotator = new_annotator(organiser, campaign, "A1")
    page = client.post(annotator.get_absolute_url(), follow=True)
    for screen in state_of(page)["screens"]:
        assert screen | {"contents": None} == {"contents": None, "answers": None, "stamp": ""}
        assert {tuple(sorted(each)) for each in screen["contents"]} == {("source", "terms", "text")}
    assert not re.search("daigo|hiei|reference|degraded|repeat", page.text, re.IGNORECASE)


def test_another_device_finds_the_answers_of_every_batch(organiser, test_set):
    campaign = new_campaign(organiser, test_set)
    annotator = new_annotator(organiser, campaign, "A1")
    rate_batch(annotator, lambda item: item.screen, screens=2)
    for path in (annotator.get_absolute_url(), f"{annotator.get_absolute_url()}1/"):
        screens = state_of(Client().get(path))["screens"]
        assert [screen["answers"] for screen in screens[:3]] == [[0], [1], None]
    assert Client().get(f"{annotator.get_absolute_url()}2/").status_code == 404


def test_a_rating_sent_twice_is_one_rating(first, batch):
    assert [send(first).status_code for _ in range(2)] == [204, 204]
    batch.refresh_from_db()
    assert (scores(), batch.answered, batch.seconds) == ([70], 1, 9)


@pytest.mark.django_db(transaction=True)
def test_ratings_sent_at_once_are_one_rating(first, batch):
    sends = [lambda n=n: send(first, stamp=f"tab{n % 2}", answers=[n % 2]) for n in range(6)]
    assert sorted(response.status_code for response in at_once(*sends)) == [204] * 3 + [409] * 3
    batch.refresh_from_db()
    assert (len(scores()), batch.answered, batch.saves) == (1, 1, 1)


@pytest.mark.django_db(transaction=True)
def test_one_batch_goes_to_one_of_those_who_ask_at_once(first, second):
    taken = at_once(lambda: take_batch(first), lambda: take_batch(second))
    assert taken.count(None) == 1


def test_a_stale_tab_never_overwrites_a_newer_answer(first, batch):
    send(first)
    assert send(first, answers=[20], stamp="two", replaces="one").status_code == 204
    for late in ({}, {"stamp": "tab"}, {"stamp": "tab", "replaces": "one"}):
        response = send(first, **late)
        assert (response.status_code, response.json()["answers"]) == (409, [20])
    assert scores() == [20]


def test_a_pause_is_not_working_time(first, batch):
    send(first, seconds=86400)
    batch.refresh_from_db()
    assert batch.seconds == 300


@pytest.mark.parametrize(
    "fields",
    [
        *({"answers": bad} for bad in ([], [None], [101], [-1], [True], ["7"], [7.5], [1, 2])),
        *({"screen": 100}, {"batch": 2}, {"batch": 10**30}, {"stamp": ""}, {"stamp": "\0"}),
    ],
)
def test_a_bad_answer_is_refused_with_a_reason(first, batch, fields):
    response = send(first, **fields)
    assert (response.status_code, bool(response.json()["detail"]), scores()) == (400, True, [])


TEXT = st.text("a7-'\0\n訳")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT, st.lists, max_leaves=3
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["batch", "screen", "answers", "stamp", "replaces", "seconds"]), JSON)
def test_any_reply_is_saved_or_refused(first, batch, field, value):
    assert send(first, **{field: value}).status_code in (204, 400, 409)


def test_a_contrastive_screen_is_saved_whole_or_not_at_all(organiser, test_set):
    annotator = new_annotator(
        organiser, new_campaign(organiser, test_set, protocol="contrastive"), "A"
    )
    take_batch(annotator)
    assert (send(annotator, answers=[10, None]).status_code, scores()) == (400, [])
    assert (send(annotator, answers=[10, 90]).status_code, scores()) == (204, [10, 90])


def test_nobody_answers_for_another(second, batch):
    assert (send(second).status_code, scores()) == (400, [])


def test_a_revoked_link_stays_dead_and_a_new_one_resumes(client, viewer, first, batch):
    old = first.get_absolute_url()
    campaigns.revoke(viewer, first)
    assert "Ask the organisers" in send(first).json()["detail"]
    campaigns.renew_link(viewer, first)
    assert client.get(old).status_code == 403
    assert send(first).status_code == 204


def test_a_closed_campaign_or_frozen_task_takes_nothing(client, viewer, campaign, first, batch):
    campaigns.set_closed(viewer, campaign, True)
    assert send(first).status_code == client.get(first.get_absolute_url()).status_code == 403
    campaigns.set_closed(viewer, campaign, False)
    assert send(first).status_code == 204
    change(viewer.task, frozen_at=timezone.now())
    assert (send(first, screen=1).status_code, scores()) == (403, [70])


def test_saving_takes_few_queries_and_no_session(first, batch, django_assert_max_num_queries):
    with django_assert_max_num_queries(7 if connection.vendor == "postgresql" else 6):
        response = send(first)
    assert (response.status_code, dict(response.cookies)) == (204, {})


def test_another_protocol_stores_its_own_answers(client, viewer, test_set, monkeypatch):
    class Spans(Protocol):
        page = "annotation/work.html"

        def clean(self, item, answer):
            return [span for span in answer if span in item.content["text"]]

        def score(self, campaign, item, answer):
            return None

    monkeypatch.setitem(PROTOCOLS, "spans", Spans())
    screens = [[Item(sentence=n, content={"text": "a b"})] for n in range(2)]
    campaign = campaigns.open_campaign(viewer, test_set, "Spans", "spans", {}, [(0, screens)])
    one, other = campaigns.invite(viewer, campaign, ["A1", "A2"])
    take_batch(one)
    send(one, answers=[["a", "z"]])
    assert state_of(client.get(one.get_absolute_url()))["screens"][0]["answers"] == [["a"]]
    campaigns.revoke(viewer, one)
    assert [item.sentence for item in take_batch(other).items.all()] == [1]


@pytest.mark.parametrize(("meanwhile", "status"), [("close", 403), ("other", 409), ("one", 204)])
def test_what_happens_while_an_answer_is_scored_comes_first(
    viewer, first, batch, monkeypatch, meanwhile, status
):
    def clean(item, answer):
        monkeypatch.undo()
        if meanwhile == "close":
            campaigns.set_closed(viewer, first.campaign, True)
        else:
            send(first, answers=[10], stamp=meanwhile)
        return answer

    monkeypatch.setattr(PROTOCOLS["direct"], "clean", clean)
    assert send(first).status_code == status
    batch.refresh_from_db()
    assert (scores(), batch.saves) == (([], 0) if meanwhile == "close" else ([10], 1))

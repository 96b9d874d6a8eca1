import pytest

from tests.platform.annotation.campaigns import new_annotator, rate_batch
from tests.platform.annotation.severity import Severity
from tests.platform.annotation.test_work_views import send, state_of
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.registry import PROTOCOLS, register
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.computing import update_ranking

NEW = "/tasks/kyoto/campaigns/new/"
SEVERITIES = {"Reference": 1, "Uji": 2, "Daigo": 3, "Hiei": 4}


@pytest.fixture
def severity():
    register(Severity)
    yield
    del PROTOCOLS["severity"]


def judge(item):
    score = 5 if item.kind == "degraded" else SEVERITIES[item.systems]
    return {"score": score, "comment": f" on {item.screen}"}


def test_a_new_protocol_goes_from_the_form_to_the_ranking(severity, client_of, organiser, test_set):
    client = client_of(organiser)
    page = client.get(NEW)
    assert "with a comment" in page.text
    assert 'name="severity-longest_comment"' in page.text
    choices = {f.name: f.value() for f in page.context["form"] if f.value() is not None}
    choices |= {"protocol": "severity", "ratings_each": 1}
    asks_cost = {"HX-Request": "true"}
    assert "Longest comment: This field" in client.post(NEW, choices, headers=asks_cost).text
    choices["severity-longest_comment"] = 10
    assert "<strong>1.0</strong>" in client.post(NEW, choices, headers=asks_cost).text
    client.post(NEW, choices)

    campaign = Campaign.objects.get()
    annotator = new_annotator(organiser, campaign, "A1")
    practice = client.get(annotator.get_absolute_url())
    assert 'aria-valuemin="1" aria-valuemax="5"' in practice.text
    assert "from 5 (not at all) to 1 (perfectly)" in practice.text
    assert state_of(practice)["screens"][0]["contents"][0]["expected"] == [1, 2]
    client.post(annotator.get_absolute_url())
    refusals = {(6, ""): "1–5", (0, ""): "1–5", (3, "x" * 11): "too long", (3, "\0"): "not be read"}
    for wrong, reason in refusals.items():
        answer = dict(zip(("score", "comment"), wrong, strict=True))
        assert reason in send(annotator, answers=[answer]).json()["detail"]

    first = rate_batch(annotator, judge).items.get(screen=0)
    shown = state_of(client.get(annotator.get_absolute_url()))["screens"][0]["answers"]
    assert shown == [{"score": first.score, "comment": "on 0"}]
    dashboard = client.get(campaign.get_absolute_url()).text
    assert all(text in dashboard for text in ("100 of 100 items", "Reliable", "20 / 20"))

    client.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/")
    update_ranking(Evaluation.objects.get())
    systems = Evaluation.objects.get().ranking["systems"]
    assert [(each["name"], each["mean"]) for each in systems] == list(SEVERITIES.items())

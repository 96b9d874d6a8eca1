import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from tests.platform.annotation.campaigns import long_test_set, new_annotator, new_campaign
from tests.platform.revising.writing import new_writer
from tests.platform.world import change, join
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.annotation.registry import PROTOCOLS, ranking_protocols
from yakugo_platform.revising import asking
from yakugo_platform.revising.protocols import Writing
from yakugo_platform.teams.forming import add_member
from yakugo_platform.web import rates


class Line:
    def __init__(self, monkeypatch, reply):
        self.reply = reply
        monkeypatch.setattr(asking, "line", lambda: self)

    def ask(self, worker, question, seconds):
        if isinstance(self.reply, type):
            raise self.reply
        return self.reply


def test_no_model_helps_where_hter_is_measured(worker, organiser, task, phase, writer_page):
    campaign = new_campaign(organiser, long_test_set(task, phase), protocol="post-editing")
    editor = new_annotator(organiser, campaign, "Editor")
    line = take_batch(editor).items.first().sentence + 1
    for protocol in ["post-editing", *set(PROTOCOLS) - {Writing.name}]:
        change(campaign, protocol=protocol)
        response = writer_page(editor, line).post("start")
        assert response.status_code == 403 and "no model may help" in response.json()["detail"]
    # Nor can what was written with a model be ranked.
    assert Writing.name not in ranking_protocols()


def test_a_writer_is_helped_on_their_own_lines_while_their_link_works(
    worker, organiser, test_set, writer_page
):
    writer = new_writer(organiser, test_set, lines=[2], model="kyoto")
    page = writer_page(writer, 2)
    page.step("start", source="寺", terms="zebra")
    assert "Kamo River" in page.text and "zebra" not in page.text
    assert writer_page(writer, 1).post("start").status_code == 400
    change(writer.campaign, closed_at=writer.campaign.created_at)
    assert page.post("start").status_code == 403


def test_only_approved_teams_try_and_only_their_tracks(task, page_of, client_of, participant):
    assert page_of(join(task, "new", "New", "pending")).post("load").status_code == 403
    change(participant.memberships.get().team, all_tracks=False)
    assert page_of(participant).post("load").status_code == 403
    assert "no track" in client_of(participant).get("/tasks/kyoto/try/").text


def test_teams_are_offered_no_download_and_nobody_a_server(
    test_set, client_of, participant, organiser, settings
):
    settings.BASELINE_MODELS = ["paid=https://example.org/v1#big", "private-model"]
    offered = {
        user: list(
            client_of(user).get(reverse("revising:try", args=["kyoto"])).context["baselines"]
        )
        for user in (participant, organiser)
    }
    assert offered[participant] == ["kyoto"]
    assert "private-model" in offered[organiser] and "paid" not in offered[organiser]


def test_a_team_shares_one_rate_limit(
    listed_worker, page_of, participant, rival, settings, monkeypatch
):
    Line(monkeypatch, b"{}")
    monkeypatch.setattr(rates, "WINDOW_SECONDS", 10**6)
    settings.REVISIONS_PER_MINUTE = 2
    mate = User.objects.create_user("mate")
    add_member(participant.memberships.get().team, mate)
    assert [page_of(who).post("load").status_code for who in (participant, mate)] == [200, 200]
    refused = page_of(mate).post("again", text="Mine")
    assert refused.status_code == 429 and int(refused["Retry-After"]) > 0
    assert refused.json()["draft"]["text"] == "Mine"
    assert page_of(rival).post("load").status_code == 200


@pytest.mark.parametrize(
    ("reply", "reason", "retries"),
    [
        (EOFError, "stopped", False),
        (ConnectionResetError, "stopped", False),
        (TimeoutError, "did not answer within", False),
        (ConnectionRefusedError, "No worker", False),
        (b'{"is_loading": true}', "being loaded", True),
    ],
)
def test_a_step_holds_though_the_model_fails(
    listed_worker, page_of, participant, monkeypatch, reply, reason, retries
):
    Line(monkeypatch, reply)
    page = page_of(participant)
    page.step("type", text="An old temple")
    obstacle = page.step("cross_out", "old")["obstacle"]
    assert reason in obstacle["reason"] and bool(obstacle["retryAfter"]) == retries
    assert (page.text, page.draft["banned"]) == ("An temple", ["old"])


def test_waiting_requests_take_at_most_half_of_the_threads():
    parties = ["a", "a", "a", "b", "c", "d"]
    tried, admitted = threading.Barrier(len(parties)), []

    def wait(party):
        try:
            with asking._place_for(party):
                admitted.append(party)
                tried.wait(30)
        except asking.Unanswered:
            tried.wait(30)

    with ThreadPoolExecutor(len(parties)) as pool:
        list(pool.map(wait, parties))
    assert len(admitted) == 4 and admitted.count("a") <= 2
    assert not asking._waiting

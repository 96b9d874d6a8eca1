import time
from functools import partial

import pytest

from tests.live import wait_for
from tests.platform.revising.conftest import SOURCE
from yakugo_platform.revising import shelf as shelf_module
from yakugo_platform.revising import worker as worker_module
from yakugo_platform.revising.questions import Question, Reply
from yakugo_platform.revising.shelf import Shelf
from yakugo_platform.revising.worker import answer


def test_picks_bans_and_hand_edits_all_outlast_later_revisions(worker, page_of, participant):
    page = page_of(participant, terms="Muromachi era\r\n\n")
    assert page.post("start").json()["terms"] == [["Muromachi era"]]
    page.step("start")
    assert "Muromachi era" in page.text
    alternatives = page.step("alternatives", "built")["alternatives"]
    assert alternatives and "built" not in alternatives

    page.step("replace", "built", phrase="put up")
    crossed = page.step("cross_out", "temple")
    assert crossed["changes"] and "temple" not in page.text.lower()
    page.step("again", text=f"Long ago, {page.text}")
    assert page.text.startswith("Long ago,") and "temple" not in page.text.lower()
    assert "put up" in page.text and "Muromachi era" in page.text
    page.step("allow", phrase="temple")
    assert page.draft["banned"] == []


def test_typing_is_completed_in_mid_word_and_stays_as_it_is(worker, page_of, participant):
    page = page_of(participant)
    reply = page.step("type", text="This tem", phrase="This tem")
    assert page.text == "This tem"
    assert reply["completed"]["draft"]["text"].startswith("This temple ")


def test_each_baseline_gives_its_own_first_translation(worker, page_of, participant):
    texts = {}
    for system in ("plain", "append"):
        page = page_of(participant, terms="zebra", baseline=f"{system} kyoto")
        texts[system] = page.step("start")["draft"]["text"]
    assert "zebra" not in texts["plain"]
    assert texts["append"] == texts["plain"] + " zebra"


def test_without_a_worker_the_page_is_a_plain_editor_and_says_why(page_of, participant):
    page = page_of(participant)
    obstacle = page.step("start")["obstacle"]
    assert obstacle["isLasting"] and "yakugo worker --queue revising" in obstacle["reason"]
    page.step("type", text="A shrine was built.", phrase="A shrine")
    page.step("replace", "shrine", phrase="temple")
    assert page.text == "A temple was built."


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"baseline": ""}, "No model is set up"), ({"source": SOURCE * 50}, "up to 600 characters")],
)
def test_the_other_reasons_for_a_plain_editor(listed_worker, page_of, participant, options, reason):
    obstacle = page_of(participant, **options).step("start")["obstacle"]
    assert obstacle["isLasting"] and reason in obstacle["reason"]


@pytest.mark.parametrize(
    "fields",
    [
        {"action": "dance"},
        {"draft": "[1"},
        {"draft": '{"text": 5}'},
        {"action": "pin", "start": 2, "end": 99},
        {"start": -1},
        {"text": "long " * 700},
        {"source": "a\0b"},
        {"terms": "\n".join(map(str, range(21)))},
        {"baseline": "inline kyoto"},
        {"baseline": "dba m2m100_418M"},
    ],
)
def test_a_bad_step_is_refused_with_its_reason(page_of, participant, fields):
    response = page_of(participant).post(**{"action": "again"} | fields)
    assert response.status_code == 400 and response.json()["detail"]


def asked(shelf, test_set, **fields):
    fields = {"verb": "load", "model": "kyoto", "expires": time.time() + 60} | fields
    track = test_set.track
    question = Question(languages=track.languages, rule=track.rule, **fields)
    return Reply.model_validate_json(answer(shelf, question.model_dump_json().encode()))


def test_a_worker_explains_what_it_cannot_do_and_goes_on(shelf, test_set, monkeypatch):
    assert "too late" in asked(shelf, test_set, expires=0).refusal["template"]
    other = Shelf()
    while (reply := asked(other, test_set, model="gone")).is_loading:
        time.sleep(0.01)
    assert reply.refusal["values"] == {"model": "gone"}
    monkeypatch.setattr(worker_module, "_found", lambda *_: 1 / 0)
    assert "internal error" in asked(shelf, test_set).refusal["template"]


def test_a_worker_keeps_the_models_that_were_used_last(settings, monkeypatch):
    settings.LOADED_MODELS, loads, shelf = 2, [], Shelf()
    monkeypatch.setattr(shelf_module, "_load", lambda pair, name: loads.append(name) or name)
    for name in "abacab":
        assert wait_for(partial(shelf.take, ("ja", "en"), name), pause=0.001) == name
    assert loads == list("abcb")

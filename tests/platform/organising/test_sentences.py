import re

import pytest
from django.utils import timezone

from tests.platform.world import GOOD, SENTENCES, change, run_jobs
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import LogEntry, Texts

LIST = "/tasks/kyoto/organise/tracks/ja-en/sentences/"
SECOND = {"source": SENTENCES.sources[1], "reference_1": GOOD[1]}


def test_a_correction_touches_one_sentence_and_scores_again(client_of, organiser, scored):
    client = client_of(organiser)
    typed = SECOND | {"term": [" Kamo River ", "", "Osaka"]}
    warned = client.post(f"{LIST}2/", typed)
    assert "sentence 2 lacks its term “Osaka”" in warned.text
    assert Texts.objects.get().terms == SENTENCES.terms
    client.post(f"{LIST}2/", typed | {"despite": warned.context["told"]})
    texts = Texts.objects.get()
    assert texts.terms == [SENTENCES.terms[0], ["Kamo River", "Osaka"], []]
    assert texts.references[0][1:] == [GOOD[1], SENTENCES.references[0][2]]
    run_jobs("scoring")
    scored.refresh_from_db()
    assert round(scored.scores["exact_match"]) == 67
    for query, numbers in {"faults=1": [2], "q=BOULDERS": [3], "q=1": [1]}.items():
        assert [s.number for s in client.get(f"{LIST}?{query}").context["page"]] == numbers


def test_term_pairs_stay_in_step_with_the_terms(client_of, organiser, test_set):
    texts = Texts.objects.get()
    texts.terms, texts.term_pairs = [[], [], []], [[], [], []]
    set_texts(test_set.track, test_set.phase, texts, None)
    client = client_of(organiser)
    rows = {"source_term": ["鴨川", "京都"], "term": ["Kamo River", ""]}
    assert "Give a translation of “京都”" in client.post(f"{LIST}2/", SECOND | rows).text
    client.post(f"{LIST}2/", SECOND | rows | {"source_term": ["鴨川", ""]})
    texts.refresh_from_db()
    assert texts.terms[1] == ["Kamo River"]
    assert texts.term_pairs[1] == [{"ja": "鴨川", "en": "Kamo River"}]


def test_a_new_fault_is_not_saved_under_an_old_warning(client_of, organiser, test_set):
    client = client_of(organiser)
    told = client.post(f"{LIST}2/", SECOND | {"term": "Osaka"}).context["told"]
    page = client.post(f"{LIST}2/", SECOND | {"reference_1": "", "despite": told})
    assert "empty reference: 1 (lines 2)" in page.text
    assert Texts.objects.get().references == SENTENCES.references


def typed_in(page):
    """What a browser would send from this page."""
    form = page.context["form"]
    fields = {name: form[name].value() for name in ("seen", "source", "reference_1")}
    return fields | {"term": re.findall(r'name="term" value="([^"]*)"', page.text)}


@pytest.mark.parametrize("first", ["reference_1", "term"])
def test_a_stale_save_keeps_the_other_correction(client_of, organiser, test_set, first):
    client, path = client_of(organiser), f"{LIST}2/"
    opened = typed_in(client.get(path))
    edits = {"reference_1": "The Kamo River runs through Kyoto.", "term": ["River"]}
    assert client.post(path, opened | {first: edits.pop(first)}).status_code == 302
    refused = client.post(path, opened | edits)
    assert "somebody changed this" in refused.text
    assert client.post(path, typed_in(refused)).status_code == 302
    texts = Texts.objects.get()
    assert texts.references[0][1] == "The Kamo River runs through Kyoto."
    assert texts.terms[1] == ["River"]
    logged = [change for entry in LogEntry.objects.all() for change in entry.changes]
    assert ["reference 1", SENTENCES.references[0][1], texts.references[0][1]] in logged
    assert ["terms", "; ".join(SENTENCES.terms[1]), "River"] in logged


def test_a_reference_added_since_the_page_was_opened_stays(client_of, organiser, test_set):
    client = client_of(organiser)
    opened = typed_in(client.get(f"{LIST}2/"))
    texts = Texts.objects.get()
    texts.references.append(GOOD)
    set_texts(test_set.track, test_set.phase, texts, None)
    assert client.post(f"{LIST}2/", opened | {"source": "鴨川だ。"}).status_code == 302
    assert Texts.objects.get().references[1] == GOOD


def test_a_frozen_task_takes_no_correction(client_of, organiser, task, test_set):
    change(task, frozen_at=timezone.now())
    assert "frozen" in client_of(organiser).post(f"{LIST}2/", SECOND).text
    assert Texts.objects.get().references == SENTENCES.references


def test_there_is_no_sentence_outside_the_test_set(client_of, organiser, test_set):
    assert {client_of(organiser).get(f"{LIST}{n}/").status_code for n in (0, 4)} == {404}

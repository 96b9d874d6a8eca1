from django.utils import timezone

from tests.platform.world import GOOD, SENTENCES, change, run_jobs
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts

LIST = "/tasks/kyoto/organise/tracks/ja-en/sentences/"
SECOND = {"source": SENTENCES.sources[1], "reference_1": GOOD[1]}


def test_a_correction_touches_one_sentence_and_scores_again(client_of, organiser, scored):
    client = client_of(organiser)
    client.post(f"{LIST}2/", SECOND | {"term": [" Kamo River ", "", "Osaka"]})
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


def test_a_frozen_task_takes_no_correction(client_of, organiser, task, test_set):
    change(task, frozen_at=timezone.now())
    assert "frozen" in client_of(organiser).post(f"{LIST}2/", SECOND).text
    assert Texts.objects.get().references == SENTENCES.references


def test_there_is_no_sentence_outside_the_test_set(client_of, organiser, test_set):
    assert {client_of(organiser).get(f"{LIST}{n}/").status_code for n in (0, 4)} == {404}

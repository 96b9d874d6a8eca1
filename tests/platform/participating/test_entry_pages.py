from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.world import NEAR_MISS, api_client, change, run_jobs, scored_entry, submit

ONLY_IN_THE_REFERENCE = "erected"


def test_a_team_sees_why_sentences_fail_but_no_reference(participant, test_set, client_of):
    entry = scored_entry(participant, test_set, NEAR_MISS)
    page = client_of(participant).get(entry.get_absolute_url())
    assert '<mark class="near">Kinkaku\u2010ji</mark>' in page.text
    assert '<mark class="met">Ashikaga Yoshimitsu</mark>' in page.text
    assert "near miss: hyphens" in page.text
    assert float(page.context["mended"]["value"]) > entry.scores["exact_bleu"]
    assert ONLY_IN_THE_REFERENCE not in page.text


def test_others_see_scores_but_no_sentences_until_the_release(
    task, participant, rival, test_set, client_of
):
    entry = scored_entry(participant, test_set, NEAR_MISS)
    browser, url = client_of(rival), entry.get_absolute_url()
    page = browser.get(url).text
    assert f"{entry.scores['bleu']:.2f}" in page
    assert "Kinkaku" not in page
    assert browser.get(f"{url}original/").status_code == 404
    change(task.phases.get(), released_at=timezone.now())
    assert ONLY_IN_THE_REFERENCE in browser.get(url).text


def test_a_blind_phase_hides_a_teams_own_scores(participant, test_set, client_of):
    change(test_set.phase, leaderboard="blind")
    entry = scored_entry(participant, test_set, NEAR_MISS)
    for url in (entry.get_absolute_url(), "/tasks/kyoto/submissions/"):
        page = client_of(participant).get(url).text
        assert f"{entry.scores['exact_bleu']:.2f}" not in page
        assert "Without these misses" not in page
    reply = api_client(participant).get(f"/api/v1/submissions/{entry.pk}").json()
    assert (reply["status"], reply["scores"]) == ("scored", None)


def test_the_list_polls_until_all_of_three_quick_uploads_are_scored(
    participant, test_set, client_of
):
    for _ in range(3):
        submit(participant, test_set)
    browser = client_of(participant)
    assert "hx-trigger" in browser.get("/tasks/kyoto/submissions/").text
    run_jobs()
    page = browser.get("/tasks/kyoto/submissions/").text
    assert "hx-trigger" not in page
    assert page.count("badge scored") == 3


def test_the_lists_queries_do_not_grow_with_its_rows(scored, rival, organiser, test_set, client_of):
    browser, counts = client_of(organiser), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            browser.get("/tasks/kyoto/submissions/")
        counts.append(len(queries))
        scored_entry(rival, test_set)
    assert counts[0] == counts[1]

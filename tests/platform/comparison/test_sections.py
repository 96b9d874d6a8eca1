import pytest

import yakugo
from tests.platform.world import GOOD, POOR, SENTENCES, join, run_jobs, scored_entry, submit
from yakugo_platform.organising.track_scoring import set_scoring


def lines_shown(page):
    return [sentence["number"] for sentence in page.context["sentences"]]


def test_differences_are_those_of_yakugo_score(compare, scored, rivals):
    outputs = {"a": GOOD, "b": POOR}
    report = yakugo.score(outputs, SENTENCES.references, SENTENCES.terms, "en", significance=True)
    rows = {row["key"]: row["difference"] for row in compare(None, scored, rivals).context["rows"]}
    for pair in report.pairs:
        assert rows[pair.metric].value == pytest.approx(pair.difference, abs=0.01)
        assert rows[pair.metric].p == pair.p


def test_identical_entries_do_not_differ(compare, organiser, rival, scored):
    twin = scored_entry(rival, scored.test_set)
    for row in compare(None, scored, twin).context["rows"]:
        assert (row["difference"], row["winner"]) == ((0, (0, 0), 1), "")
    assert lines_shown(compare(organiser, scored, twin, view="sentences")) == []
    assert compare(organiser, scored, twin, view="ngrams").status_code == 200


def test_a_lower_error_rate_is_better(compare, organiser, test_set, scored, rivals):
    set_scoring(test_set.track, None, reports_ter=True)
    run_jobs()
    page = compare(organiser, scored, rivals, view="sentences", metric="ter")
    assert page.context["ahead"] == {"a": 2, "b": 0}


def test_ones_own_entry_is_compared_with_the_best_other(compare, rival, scored, rivals):
    context = compare(rival).context
    assert (context["a"], context["b"]) == (rivals, scored)
    assert compare(None, rivals).context["b"] == scored


def test_there_may_be_nothing_to_compare_yet(compare, participant, test_set, scored):
    assert "needs two scored entries" in compare(participant).text
    assert "no score yet" in compare(participant, submit(participant, test_set)).text


def test_slower_metrics_join_when_they_arrive(compare, participant, test_set, scored):
    later = submit(participant, test_set, POOR)
    run_jobs("scoring")
    assert "RIBES" not in compare(None, scored, later).text
    run_jobs()
    assert "RIBES" in compare(None, scored, later).text


def test_terms_that_only_one_meets(compare, organiser, second, rivals):
    a, b = compare(organiser, rivals, second, view="terms").context["columns"]
    assert a == ("a", 0, [])
    assert b == ("b", 2, [("Ashikaga Yoshimitsu", 1, 1), ("Kamo River", 1, 1)])


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ({}, [1, 2]),
        ({"sort": "b", "show": "all"}, [3, 2, 1]),
        ({"show": "same"}, [3]),
        ({"show": "only-a"}, [2]),
        ({"show": "only-b"}, []),
        ({"show": "neither"}, [1]),
        ({"term": "Kamo River"}, [2]),
        ({"term": "Kinkaku-ji"}, []),
        ({"q": "golden  PAVILION"}, [1]),
        ({"q": "京都 を"}, [2]),
        ({"q": "meanders"}, [2]),
        ({"q": "(.*"}, []),
        ({"show": "x", "sort": "x", "metric": "ter", "page": "x"}, [1, 2]),
    ],
)
def test_sentences_are_filtered_searched_and_sorted(
    compare, organiser, second, rivals, query, lines
):
    assert lines_shown(compare(organiser, second, rivals, view="sentences", **query)) == lines


@pytest.mark.parametrize("view", ["scores", "terms", "sentences", "ngrams"])
def test_users_text_stays_text(compare, organiser, task, scored, view):
    odd = scored_entry(join(task, "odd", "<b>"), scored.test_set, ["<b>", "", "x <b>"], "<b>")
    assert "<b>" not in compare(organiser, scored, odd, view=view, q="<b>").text


def test_queries_do_not_grow_with_the_entries(
    compare, scored, second, rivals, django_assert_num_queries
):
    compare(None)
    with django_assert_num_queries(4):
        compare(None)

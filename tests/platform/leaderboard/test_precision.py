"""Until the release, nothing tells more of a score than its first two decimals."""

import re

import pytest
from django.utils import timezone

from tests.platform.world import GOOD, NEAR_MISS, POOR, change, scored_entry
from yakugo.metrics.statistics import Statistics
from yakugo_platform.submissions.models import Measurement

PAGE = "/tasks/kyoto/tracks/ja-en/"
API = "/api/v1/tasks/kyoto/tracks/ja-en/leaderboard"
FILES = [f"{PAGE}leaderboard.{kind}" for kind in ("csv", "json", "tex", "svg")]


def precise_numbers(reply):
    return re.findall(r"\d\.\d{3,}", re.sub(r"<head>.*</head>", "", reply.text, flags=re.DOTALL))


def nudge(entry, **scores):
    change(entry, scores=entry.scores | scores)
    return entry.pk


def test_no_page_or_file_has_a_third_decimal(scored, participant, rival, test_set, client_of):
    scored_entry(participant, test_set, NEAR_MISS)
    scored_entry(rival, test_set, POOR)
    browser = client_of(participant)
    for url in [PAGE, API, *FILES, f"{PAGE}compare/", f"{PAGE}compare/?metric=brevity_penalty"]:
        assert precise_numbers(browser.get(url)) == [], url
    change(test_set.phase, released_at=timezone.now())
    assert all(precise_numbers(browser.get(url)) for url in (PAGE, API, f"{PAGE}compare/"))


def test_an_organisers_page_is_not_served_to_others(scored, organiser, client, client_of):
    assert precise_numbers(client_of(organiser).get(PAGE))
    assert not precise_numbers(client.get(PAGE))


def test_scores_that_look_the_same_tie(scored, rival, test_set, organiser, client, client_of):
    first = nudge(scored, exact_bleu=50.001)
    second = nudge(scored_entry(rival, test_set), exact_bleu=50.002)

    def ranks(browser):
        return [(row["rank"], row["id"]) for row in browser.get(API).json()["rows"]]

    assert ranks(client) == [(1, first), (1, second)]
    assert ranks(client_of(organiser)) == [(1, second), (2, first)]


def test_sorting_tells_no_hidden_decimals(participant, test_set, organiser, client, client_of):
    ids = [nudge(scored_entry(participant, test_set), chrf=x) for x in (9.002, 9.001, 10, 0)]

    def order(browser):
        return [row["id"] for row in browser.get(PAGE, {"sort": "chrf"}).context["unranked"]]

    assert order(client) == [ids[2], ids[1], ids[0]]
    assert order(client_of(organiser)) == [ids[2], ids[0], ids[1]]


@pytest.mark.parametrize("hidden", [1e-6, -1e-6])
def test_a_comparison_tells_nothing_of_a_hidden_difference(
    scored, participant, test_set, client_of, hidden
):
    twin = scored_entry(participant, test_set, GOOD, "Twin")
    stored = Measurement.objects.get(pk=twin.pk)
    statistics = Statistics.from_bytes(stored.statistics)
    statistics.parts["ribes"] = statistics.parts["ribes"] + [hidden, 0]
    change(stored, statistics=statistics.to_bytes())
    page = client_of(participant).get(f"{PAGE}compare/", {"a": scored.pk, "b": twin.pk})
    ribes, chrf = (
        re.search(f"(?s)>{title}</td>.*?</tr>", page.text)[0] for title in ("RIBES", "chrF")
    )
    assert ribes.partition("minor")[2] == chrf.partition("minor")[2]
    assert "No clear difference" in ribes

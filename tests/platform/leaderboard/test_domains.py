import csv

import pytest
from sacrebleu import corpus_chrf

from tests.platform.world import api_client, change, scored_entry
from yakugo.metrics.significance import intervals
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.submissions.stored import statistics_of
from yakugo_platform.tasks.models import Texts

BOARD = "/tasks/kyoto/tracks/ja-en/"
API = f"/api/v1{BOARD}leaderboard"
DOMAINS = ["news"] * 24 + ["<b>law"] * 20 + ["talks"] * 3 + [""]
REFERENCE = [f"Gate {n} of the temple is painted red." for n in range(len(DOMAINS))]
OUTPUT = [" ".join(line.split()[: 3 + n % 7]) for n, line in enumerate(REFERENCE)]
TEXTS = Texts(
    sources=[f"第{n}の門は赤い。" for n in range(len(DOMAINS))],
    references=[REFERENCE],
    terms=[[] for _ in DOMAINS],
    documents=[[domain, f"d{n // 2}"] for n, domain in enumerate(DOMAINS)],
)


@pytest.fixture
def entry(test_set, participant, rival):
    test_set = set_texts(test_set.track, test_set.phase, TEXTS, None)
    scored_entry(rival, test_set, REFERENCE[::-1])
    return scored_entry(participant, test_set, OUTPUT)


def test_each_domain_is_scored_alone_and_documents_are_resampled(entry, organiser, client_of):
    board = api_client(organiser).get(API).json()
    assert board["domains"] == {"<b>law": 20, "news": 24, "talks": 3, "–": 1}
    [row] = (row for row in board["rows"] if row["id"] == entry.pk)
    expected = corpus_chrf(OUTPUT[:24], [REFERENCE[:24]]).score
    assert row["domains"]["news"]["chrf"] == pytest.approx(expected)
    statistics, desk = statistics_of(entry), client_of(organiser)
    for key in ("chrf", "ribes"):
        by_document = intervals(statistics, documents=TEXTS.documents)[key]
        assert tuple(row["intervals"][key]) == by_document != intervals(statistics)[key]
    for page in ("?metric=chrf", "compare/?metric=chrf"):
        shown = desk.get(BOARD + page).text
        assert f"{expected:.2f}" in shown and "&lt;b&gt;law" in shown
    rows = csv.DictReader(desk.get(BOARD + "leaderboard.csv?by=domain").text.splitlines())
    assert sum(int(each["sentences"]) for each in rows) == 2 * len(DOMAINS)


def test_until_the_release_small_domains_are_joined_and_scores_rounded(entry, client):
    board = client.get(API).json()
    assert board["domains"] == {"<b>law + talks + –": 24, "news": 24}
    assert all(v == round(v, 2) for v in board["rows"][0]["domains"]["news"].values())
    assert "law + talks + –" in client.get(BOARD + "compare/").text
    change(entry.test_set.phase, leaderboard="anonymous")
    assert (
        "Arashi"
        not in client.get(BOARD).text + client.get(BOARD + "leaderboard.csv?by=domain").text
    )


def test_a_human_score_that_counts_errors_sorts_lowest_first(entry, client):
    for each, score in zip(entry.test_set.submissions.order_by("pk"), (1.12, 1.06), strict=True):
        change(each, human_scores={"human": score, "human_z": 0.0, "human_lower_is_better": True})
    page = client.get(BOARD + "?sort=human").text
    assert page.index("Errors z") < page.index(">1.06<") < page.index(">1.12<")

import csv
import io
from xml.etree import ElementTree

import pytest

from tests.platform.world import GOOD, NEAR_MISS, POOR, api_client, change, join, scored_entry
from tests.tex import compile_tables

PAGE = "/tasks/kyoto/tracks/ja-en/"
API = "/api/v1/tasks/kyoto/tracks/ja-en/leaderboard"
EVERYWHERE = [PAGE, API, *(f"{PAGE}leaderboard.{kind}" for kind in ("csv", "json", "tex", "svg"))]


@pytest.fixture
def field(task, test_set):
    outputs = {"Poor": POOR, "Good": GOOD, "Twin": GOOD, "Near": NEAR_MISS}
    for name, lines in outputs.items():
        scored_entry(join(task, name, name), test_set, lines)


def test_rows_are_ranked_by_exact_bleu_and_ties_share_a_rank(field, client):
    rows = client.get(API).json()["rows"]
    ranks = [(row["rank"], row["team"]) for row in rows]
    assert ranks == [(1, "Good"), (1, "Twin"), (3, "Near"), (4, "Poor")]
    assert rows[0]["cluster"] == rows[1]["cluster"] == 1
    low, high = rows[0]["intervals"]["exact_bleu"]
    assert low <= rows[0]["exact_bleu"] <= high


@pytest.mark.parametrize(
    ("sort", "first"), [("-exact_match", "Poor"), ("-team", "Twin"), ("unknown", "Good")]
)
def test_any_column_sorts(field, client, sort, first):
    assert client.get(PAGE, {"sort": sort}).context["rows"][0]["team"] == first


def test_other_entries_are_listed_unranked(participant, test_set, scored, client):
    scored_entry(participant, test_set, POOR, "Later")
    board = client.get(API).json()
    assert [row["name"] for row in board["rows"]] == ["Later"]
    assert [(row["id"], row["rank"]) for row in board["unranked"]] == [(scored.pk, None)]


def test_names_stay_text(task, test_set, client):
    scored_entry(join(task, "odd", "=SUM(1)<b>"), test_set, name="50%_x")
    assert "<b>" not in client.get(PAGE).text
    [row] = csv.DictReader(io.StringIO(client.get(f"{PAGE}leaderboard.csv").text))
    assert (row["team"], row["name"]) == ("'=SUM(1)<b>", "50%_x")
    assert r"50\%\_x" in client.get(f"{PAGE}leaderboard.tex").text
    plot = ElementTree.fromstring(client.get(f"{PAGE}leaderboard.svg").text)
    assert "=SUM(1)<b>" in plot.itertext()


@pytest.mark.parametrize("url", EVERYWHERE)
def test_an_anonymous_board_names_only_ones_own_team(scored, rival, test_set, client_of, url):
    scored_entry(rival, test_set, POOR)
    change(test_set.phase, leaderboard="anonymous")
    text = client_of(rival).get(url).text
    assert "Katsura" in text
    assert "Arashi" not in text
    assert scored.get_absolute_url() not in text


@pytest.mark.parametrize("visibility", ["hidden", "blind"])
def test_a_hidden_board_is_for_organisers(scored, rival, organiser, client_of, visibility):
    change(scored.test_set.phase, leaderboard=visibility)
    for url in EVERYWHERE:
        assert "Arashi" in client_of(organiser).get(url).text
        assert "Arashi" not in client_of(rival).get(url).text
    assert api_client(rival).get(API).status_code == 403


def test_queries_do_not_grow_with_the_rows(field, client, django_assert_num_queries):
    client.get(PAGE)
    with django_assert_num_queries(6):
        client.get(PAGE)


def test_the_latex_table_has_rank_ranges_and_fits_a_page(field, client, tmp_path):
    table = client.get(f"{PAGE}leaderboard.tex", headers={"Accept-Language": "ja"}).text
    assert table.isascii() and "\n1--" in table
    assert compile_tables(tmp_path, table)[0] > 0.8

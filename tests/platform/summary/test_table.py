import csv
import io
from statistics import fmean

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.summary.scene import add_entry, add_track
from tests.platform.world import api_client, change
from tests.tex import compile_tables
from yakugo_platform.access import Viewer
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.summary.exports import summary_files
from yakugo_platform.summary.layout import Layout, set_layout

PAGE, API = "/tasks/kyoto/summary", "/api/v1/tasks/kyoto/summary"
WMT25 = {"chrf": 1, "term-recall": 0.01}


def standings(client):
    return [(row["rank"], row["team"], row["score"]) for row in client.get(API).json()["rows"]]


def test_by_default_each_condition_is_a_group(boards, client):
    summary = client.get(API).json()
    assert [(group["name"], group["tracks"]) for group in summary["groups"]] == [
        ("Proper terms", ["de-proper", "ru-proper"]),
        ("Random terms", ["de-random", "ru-random"]),
        ("No terms", ["de-noterm", "ru-noterm"]),
    ]
    assert summary["rows"][1]["means"]["Proper terms"] == {"chrf": 55.06, "term_recall": 85}
    assert standings(client) == [(1, "Gion", 55.5), (2, "Arashi", 55.06), (None, "Katsura", None)]


def test_a_team_that_lacks_a_track_or_a_slow_metric_has_no_mean(task, boards, client):
    set_layout(task, None, Layout(metrics=["chrf", "ter"]))
    add_entry(boards["ru-noterm"], "Arashi", 45, 30)
    _, arashi, katsura = client.get(API).json()["rows"]
    assert arashi["means"]["No terms"] == {"chrf": 50, "ter": None}
    assert katsura["means"]["Proper terms"]["chrf"] is None
    assert katsura["tracks"]["de-proper"]["chrf"] == 99


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        (WMT25, [(1, "Arashi", 55.91), (2, "Gion", 55.65)]),
        ({"ter": 1}, [(1, "Gion", 30), (2, "Arashi", 40)]),
        ({"term-recall": 1, "ter": 2}, [(1, "Arashi", 5), (2, "Gion", -45)]),
    ],
)
def test_the_order_follows_the_weights_and_each_direction(task, boards, client, weights, expected):
    set_layout(task, None, Layout(weights=weights))
    assert standings(client)[:2] == expected


def test_the_entries_are_those_that_the_leaderboards_rank(boards, client):
    add_entry(boards["ru-proper"], "Arashi", 70)
    add_entry(boards["ru-proper"], "Arashi", 90, withdrawn_at=timezone.now())
    add_entry(boards["ru-proper"], "Katsura", 90, disqualification="Late")
    for slug in ("de-proper", "ru-proper"):
        add_entry(boards[slug], "Gion", 10, is_baseline=True)
    assert [score for *_, score in standings(client)] == [65.06, 55.5, 10, None]


def test_hidden_decimals_reach_no_figure_and_no_rank(phase, boards, client, organiser):
    add_entry(boards["de-proper"], "Gion", 60.1249)
    assert standings(client)[:2] == [(1, "Arashi", 55.06), (1, "Gion", 55.06)]
    for address in (API, *(PAGE + end for end in ("/", ".csv", ".json", ".tex", ".svg"))):
        assert "60.123" not in client.get(address).text
    assert standings(api_client(organiser))[1] == (2, "Arashi", pytest.approx(55.0617))
    change(phase, released_at=timezone.now())
    assert standings(client) == standings(api_client(organiser))


def test_an_anonymous_phase_joins_no_other_team_s_entries(phase, boards, participant, client_of):
    change(phase, leaderboard="anonymous")
    add_entry(boards["de-proper"], "plain", 10, is_baseline=True)
    assert standings(api_client(participant)) == [(None, "Arashi", 55.06), (None, "plain", None)]
    for end in ("/", ".csv", ".json", ".tex", ".svg"):
        text = client_of(participant).get(PAGE + end).text
        assert "Arashi" in text and "Gion" not in text and "61.0" not in text


@pytest.mark.parametrize("leaderboard", ["hidden", "blind"])
def test_a_hidden_phase_is_for_organisers(
    phase, boards, participant, organiser, client_of, leaderboard
):
    change(phase, leaderboard=leaderboard)
    assert "55.06" not in client_of(participant).get(PAGE + "/").text
    assert api_client(participant).get(API).status_code == 403
    assert {client_of(participant).get(PAGE + end).status_code for end in (".csv", ".svg")} == {403}
    assert "55.06" in client_of(organiser).get(PAGE + "/").text


def test_tracks_that_are_scored_in_other_ways_share_no_mean(task, phase, client):
    add_entry(add_track(phase, "de"), "Arashi", 60, 90)
    add_entry(add_track(phase, "zh", metrics=["bleu"]), "Arashi", 30)
    assert [g["name"] for g in client.get(API).json()["groups"]] == ["chrF, Term recall", "BLEU"]
    groups = [{"name": "Both", "tracks": ["de-proper", "zh-proper"]}]
    set_layout(task, None, Layout(groups=groups))
    assert standings(client) == [(None, "Arashi", None)]
    assert "mean" not in client.get(PAGE + ".csv").text


def test_queries_grow_with_neither_teams_nor_tracks(phase, boards, client):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(PAGE + "/").status_code == 200
        return len(queries)

    before = count()
    for target in ("fr", "es"):
        add_entry(add_track(phase, target), target, 1, 2)
    assert count() == before


def test_names_stay_text_and_22_tracks_fit_an_article(task, phase, boards, client, tmp_path):
    name = "=R&D <b>_50% " + "long " * 8 + "name"
    for number in range(16):
        add_entry(add_track(phase, "fr", slug=f"en-fr_{number}"), name, 100, 100)
    rows = list(csv.DictReader(io.StringIO(client.get(PAGE + ".csv").text)))
    assert rows[0]["team"] == "'" + name and rows[0]["en-fr_3: chrf"] == "100.0"
    assert "<b>" not in client.get(PAGE + "/").text
    assert min(compile_tables(tmp_path, client.get(PAGE + ".tex").text)) > 0.6


def test_the_archive_gets_each_file(task, boards, organiser):
    files = dict(summary_files(Viewer(organiser, task), list_test_sets(task)))
    assert sorted(files) == ["summary.csv", "summary.json", "summary.svg", "summary.tex"]
    assert r"\multicolumn{6}{c}{Proper terms}" in files["summary.tex"]


def test_wmt25_s_order_from_its_published_figures(task, phase, data, client):
    expected = {}
    for target in ("de", "ru"):
        test_set = add_track(phase, target)
        text = (data / f"wmt25/en-{target}/published.csv").read_text(encoding="utf-8")
        for row in csv.DictReader(text.splitlines()):
            if row["mode"] == "proper":
                team, figures = row["name"].rsplit(".", 2)[0], (row["chrf++"], row["accuracy"])
                add_entry(test_set, team, *figures)
                expected.setdefault(team, []).append(float(figures[0]) + float(figures[1]) / 100)
    change(phase, released_at=timezone.now())
    set_layout(task, None, Layout(weights=WMT25))
    ordered = sorted((-fmean(each), team) for team, each in expected.items())
    found = [(team, score) for _, team, score in standings(client)]
    assert found == [(team, pytest.approx(-score)) for score, team in ordered]

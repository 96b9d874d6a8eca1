"""Other people's ratings, sent through the site's forms, give the figures that they published."""

import csv
import io

import pytest
from lxml import html

from tests.platform.human.rated import post_ratings, settled
from tests.platform.world import SENTENCES, attachment
from yakugo.formats.given import read_test_set
from yakugo.terms import TermRule
from yakugo_platform.human.demo import add_results
from yakugo_platform.organising.test_data import set_texts

WAT_MEANS = {
    "en-ja": {"NTT": 77.5, "NHK": 74.1, "NICTRB": 73.6, "HREF": 73.4, "Online-B": 79.3},
    "ja-en": {"NTT": 75.6, "HREF": 74.1, "NHK": 73.9, "NICTRB": 72.1, "TMU": 50.2},
}
WAT_SPEARMAN = {"exact_bleu": "0.836", "bleu": "0.795", "exact_match": "0.498"}


def systems_at(client, address):
    return {
        system["name"]: system for system in client.get(f"{address}ranking.json").json()["systems"]
    }


@pytest.mark.parametrize("pair", WAT_MEANS)
def test_wat_means(data, desk, task, phase, pair):
    source, target = pair.split("-")
    track = task.tracks.create(slug=pair, source_language=source, target_language=target)
    test_set = set_texts(track, phase, SENTENCES, None)
    address = post_ratings(desk, test_set, (data / f"wat/ratings-2021-{pair}.csv").read_bytes()).url
    systems, page = systems_at(desk, address), desk.get(address).text
    for name, mean in WAT_MEANS[pair].items():
        assert round(systems[name]["mean"], 1) == mean
        assert f">{mean} <small>" in page


def test_wmt21_ranking(data, desk, test_set):
    ratings = (data / "wmt21/ja-en/ratings.csv").read_bytes()
    systems = systems_at(desk, post_ratings(desk, test_set, ratings, method="wmt21").url)
    expected = list(
        csv.DictReader(io.StringIO((data / "wmt21/ja-en/published-ranking.csv").read_text()))
    )
    assert list(systems) == [row["system"] for row in expected]
    for row in expected:
        system = systems[row["system"]]
        assert system["z"] == pytest.approx(float(row["z"]), abs=1e-6)
        assert (system["wins"], system["cluster"]) == (int(row["wins"]), int(row["cluster"]))


def test_wmt24s_ratings_land_on_their_own_lines(data, desk, task, phase):
    folder = data / "wmt24/en-ja"
    paths = {"source": "source.txt", "references": "reference.txt", "documents": "documents.tsv"}
    texts = read_test_set(TermRule("ja"), **{key: folder / name for key, name in paths.items()})
    track = task.tracks.create(slug="en-ja", source_language="en", target_language="ja")
    files = (path.read_bytes() for path in (folder / "ratings").iterdir())
    address = post_ratings(desk, set_texts(track, phase, texts, None), *files).url
    cards = html.fromstring(desk.get(f"{address}review/?system=refA").text).find_class("reviewed")
    assert len(cards) == 20
    for card in cards:
        (segment,) = card.xpath(".//input[@name='segment']/@value")
        assert card.xpath(".//dd")[0].text == texts.sources[int(segment)]


def assert_wat_correlations(client, address):
    page = settled(client, address).text
    result = client.get(f"{address}?file=correlations.json").json()
    assert {m["name"]: f"{m['spearman']:.3f}" for m in result["metrics"]} == WAT_SPEARMAN
    assert all(figure in page for figure in WAT_SPEARMAN.values())
    assert "Spearman in ja-en" in page
    tests = {(pair["a"], pair["b"]): pair["significant"] for pair in result["pairs"]}
    assert not tests["exact_bleu", "bleu"]


def test_wat_correlations(data, desk):
    file = attachment((data / "wat/published.csv").read_bytes(), "published.csv")
    form = {"file": file, "name": "WAT", "human_column": "da"}
    assert_wat_correlations(desk, desk.post("/tasks/kyoto/human/tables/import/", form).url)


def test_the_demo_credits_wat_and_keeps_simulated_ratings_apart(
    client, desk, organiser, task, entries
):
    add_results(task, organiser)
    address = task.score_tables.get().get_absolute_url()
    assert_wat_correlations(client, address)
    assert "CC BY-SA 4.0" in client.get(address).text
    assert_wat_correlations(client, "/tasks/kyoto/human/correlations/")

    simulated = entries["Arashi"].test_set.evaluations.get()
    desk.post(simulated.url("human:publish"))
    assert client.get(simulated.get_absolute_url()).status_code == 404
    correlations = "/tasks/kyoto/human/correlations/"
    for shown in (
        simulated.get_absolute_url(),
        simulated.url("human:review"),
        simulated.url("human:ranking_file", "tex"),
        correlations,
        f"{correlations}?plot=bleu",
    ):
        assert "simulated" in desk.get(shown).text.lower()

"""Other people's ratings, sent through the site's forms, give the figures that they published."""

import csv
import io
import re

import pytest
from lxml import html

from tests.platform.human.rated import post_ratings, settled
from tests.platform.world import SENTENCES, Texts, attachment, join, submit
from yakugo.formats.files import read_lines
from yakugo.formats.given import read_test_set
from yakugo.terms import TermRule
from yakugo_platform.human.demo import add_results
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.review.spans import marks_of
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


def marks_shown(client, address, system):
    """The marked texts of the twenty worst rated segments."""
    page = html.fromstring(client.get(f"{address}review/", {"system": system}).text)
    return {
        card.xpath(".//input[@name='segment']/@value")[0]: (
            card.xpath(".//dd")[0].text,
            "".join(card.xpath(".//dl[contains(@class, 'marks')]//mark/text()")),
        )
        for card in page.find_class("reviewed")
    }


def test_wmt24s_ranking_and_its_spans_on_their_own_characters(data, desk, task, phase):
    folder = data / "wmt24/en-ja"
    paths = {"source": "source.txt", "references": "reference.txt", "documents": "documents.tsv"}
    texts = read_test_set(TermRule("ja"), **{key: folder / name for key, name in paths.items()})
    track = task.tracks.create(slug="en-ja", source_language="en", target_language="ja")
    test_set = set_texts(track, phase, texts, None)
    output = read_lines(folder / "systems/Claude-3.5.txt")
    submit(join(task, "claude", "Claude-3.5"), test_set, output)
    files = (path.read_bytes() for path in (folder / "ratings").iterdir())
    address = post_ratings(desk, test_set, *files).url

    expected = csv.DictReader(io.StringIO((folder / "expected.csv").read_text()))
    for system, row in zip(systems_at(desk, address).values(), expected, strict=True):
        assert system["score"] == pytest.approx(float(row["score"]), abs=1e-6)
        assert system["rank_range"] == [int(row["best"]), int(row["worst"])]
        assert system["cluster"] == int(row["cluster"])
    shown = marks_shown(desk, address, "refA")
    assert [source for source, _ in shown.values()] == [texts.sources[int(n)] for n in shown]
    assert sum(bool(marked) for _, marked in shown.values()) > 10
    # This span follows an emoji, and ends on the last character of its line.
    (answer,) = marks_of(test_set.evaluations.get(), "Claude-3.5")["184"]
    last = max(answer["spans"], key=lambda span: span["start"])
    assert (answer["text"], last["end"]) == (output[184], len(output[184]))
    assert output[184][last["start"] - 1] == "#"


def test_googles_mqm_scores_and_lines(data, desk, task, phase):
    content = (data / "mqm/en-de/ratings.tsv").read_text()
    rows = [line.split("\t") for line in re.sub("</?v>", "", content).splitlines()[1:]]
    segments = sorted({int(row[3]): row[5:7] for row in rows if row[0] == "ref"}.items())
    sources, references = ([texts[side] for _, texts in segments] for side in (0, 1))
    track = task.tracks.create(slug="en-de", source_language="en", target_language="de")
    test_set = set_texts(
        track,
        phase,
        Texts(sources=sources, references=[references], terms=[[]] * len(sources)),
        None,
    )
    address = post_ratings(desk, test_set, content.encode()).url

    published = csv.DictReader(io.StringIO((data / "mqm/en-de/published.csv").read_text()))
    assert [(name, system["score"]) for name, system in systems_at(desk, address).items()] == [
        (row["name"], pytest.approx(float(row["score"]), abs=0.011)) for row in published
    ]
    lines = {str(number): line for line, (number, _) in enumerate(segments, 1)}
    assert segment_lines(test_set.evaluations.get()) == lines
    assert all(marked for _, marked in marks_shown(desk, address, "Nemo").values())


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

import csv
import json

import numpy as np
import pytest
from scipy import stats
from typer.testing import CliRunner

from yakugo.commands.rank import app
from yakugo.correlation.reading import parse_systems
from yakugo.messages import InputError
from yakugo.ratings.documents import with_documents
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.ranking import rank
from yakugo.ratings.spans import MQM
from yakugo.ratings.wilcoxon import p_different
from yakugo.tables import to_latex

DOCUMENTS = [["talk", "t"]] * 12 + [["news", "n"]] * 8


def ranked(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--format", "json"])
    return json.loads(result.stdout)


def published(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_wmt24s_own_ranking(data):
    folder = data / "wmt24/en-ja"
    found = ranked(*(folder / "ratings").iterdir(), "--documents", folder / "documents.tsv")
    assert found["method"] == "wmt24"
    for system, row in zip(found["systems"], published(folder / "expected.csv"), strict=True):
        assert (system["name"], system["ratings"]) == (row["name"], int(row["ratings"]))
        assert system["score"] == pytest.approx(float(row["score"]), abs=1e-6)
        assert system["rank_range"] == [int(row["best"]), int(row["worst"])]
        assert system["cluster"] == int(row["cluster"])


def test_googles_mqm_scores_with_the_lowest_first(data):
    found = ranked(data / "mqm/en-de/ratings.tsv")
    for system, row in zip(
        found["systems"], published(data / "mqm/en-de/published.csv"), strict=True
    ):
        assert system["name"] == row["name"]
        assert system["score"] == pytest.approx(float(row["score"]), abs=0.011)
    assert found["systems"][0]["wins"] > found["systems"][-1]["wins"] == 0


@pytest.mark.parametrize("size", [1, 2, 7, 14, 50, 51, 300])
@pytest.mark.parametrize("has_ties", [False, True])
def test_the_signed_rank_test_is_scipys(size, has_ties):
    differences = np.random.default_rng(size).normal(1, 3, size)
    if has_ties:
        differences = np.append(differences[1:].round(), 1)
    assert p_different(differences) == pytest.approx(stats.wilcoxon(differences).pvalue)


def two_domains(scale=MQM):
    """A is better on the twelve lines of talk, and B by more on the eight of news."""
    scores = {"A": [1] * 12 + [9] * 8, "B": [3] * 12 + [2] * 8}
    rows = [
        Rating("a", system, line, "output", score + line / 10 * (system == "B"), spans="[]")
        for system, own in scores.items()
        for line, score in enumerate(own, 1)
    ]
    return Ratings.of(rows, scale=scale)


def test_each_domain_weighs_the_same_and_is_tested_alone():
    ranking = rank(two_domains(), documents=DOCUMENTS)
    assert [(s.name, s.score) for s in ranking.systems] == [("B", pytest.approx(3.65)), ("A", 5)]
    z = sum(stats.norm.isf(2 / 2**size) for size in (12, 8)) / 2**0.5
    assert ranking.pairs[0].p == pytest.approx(stats.norm.sf(z))
    assert r"Score $\downarrow$" in to_latex(ranking.paper_columns, ranking.rows())
    assert rank(two_domains()).systems[1].score == pytest.approx(4.2)


def test_lines_are_not_guessed_and_a_missing_domain_is_told():
    with pytest.raises(InputError, match="Only the method wmt24"):
        rank(two_domains(), "wmt21", documents=DOCUMENTS)
    with pytest.raises(InputError, match="do not settle which line"):
        with_documents(two_domains(), [["talk", "t"]] * 21)
    ratings = with_documents(two_domains(), DOCUMENTS)
    fewer = ratings.take(~(ratings.system.among(["B"]) & ratings.domain.among(["news"])))
    assert [str(w).rpartition(": ")[2] for w in rank(fewer).warnings] == ["B."]


@pytest.mark.parametrize(
    ("title", "given", "read"), [("MQM", 2, -2), ("mqm", -2, -2), ("MQM", 92, 92), ("da", 2, 2)]
)
def test_a_table_of_mqm_errors_is_correlated_with_lower_as_better(title, given, read):
    (system,) = parse_systems(f"system,{title},bleu\nA,{given},30\n".encode(), title)
    assert system.human == read

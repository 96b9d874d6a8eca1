import csv
import json
from collections import defaultdict
from itertools import permutations
from random import Random
from statistics import mean, stdev

import numpy as np
import pytest
from scipy import stats

from yakugo.messages import InputError
from yakugo.ratings.model import Rating
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import read_ratings


def simulated(seed=0):
    random = Random(seed)
    kinds = ["output"] * 7 + ["repeat", "reference", "degraded"]
    return [
        Rating(
            f"annotator {random.randrange(5)}",
            "ABCD"[quality],
            random.randrange(40),
            random.choice(kinds),
            random.randrange(60) + 8 * quality,
        )
        for quality in range(4)
        for _ in range(70)
    ]


def by_name(ranking):
    return {system.name: system for system in ranking.systems}


def sentence_z(ratings, method):
    counted = [rating for rating in ratings if rating.kind in ("output", "repeat")]
    given = defaultdict(list)
    for rating in ratings if method == "wmt21" else counted:
        given[rating.annotator].append(rating.score)
    cells = defaultdict(lambda: defaultdict(list))
    for annotator, system, segment, _, score, *_ in counted:
        cells[system][segment].append((score - mean(given[annotator])) / stdev(given[annotator]))
    return {system: {s: mean(z) for s, z in row.items()} for system, row in cells.items()}


@pytest.mark.parametrize("method", ["appraise", "wmt21"])
def test_figures_follow_their_definitions(method):
    ranking, z = rank(simulated(), method), sentence_z(simulated(), method)
    for system in ranking.systems:
        values = list(z[system.name].values())
        assert system.z == pytest.approx(mean(values))
        assert system.z_interval == pytest.approx(
            stats.ttest_1samp(values, 0).confidence_interval()
        )
    assert len(ranking.pairs) == 6
    for pair in ranking.pairs:
        a, b = z[pair.a], z[pair.b]
        if method == "appraise":
            a, b = {s: a[s] for s in a if s in b}, {s: b[s] for s in b if s in a}
        test = stats.mannwhitneyu(list(a.values()), list(b.values()), alternative="greater")
        assert pair.p == pytest.approx(test.pvalue)
        assert pair.significant == (test.pvalue < 0.05)


def test_wmt21s_published_ranking(data):
    ranking = rank(read_ratings(data / "wmt21/ja-en/ratings.csv"), "wmt21")
    published = csv.DictReader((data / "wmt21/ja-en/published-ranking.csv").read_text().split())
    for system, row in zip(ranking.systems, published, strict=True):
        assert system.name == row.pop("system")
        for key, value in row.items():
            assert getattr(system, key) == pytest.approx(float(value), abs=1e-6)


@pytest.mark.parametrize(
    ("pair", "published"),
    [
        ("en-ja", {"NTT": 77.5, "NHK": 74.1, "NICTRB": 73.6, "HREF": 73.4}),
        ("ja-en", {"NTT": 75.6, "HREF": 74.1, "NHK": 73.9, "NICTRB": 72.1, "TMU": 50.2}),
    ],
)
def test_wats_published_means(data, pair, published):
    systems = by_name(rank(read_ratings(data / f"wat/ratings-2021-{pair}.csv")))
    assert {name: round(systems[name].mean, 1) for name in published} == published


def test_repeats_count_for_a_system_and_controls_do_not():
    kinds = [(1, "output", 10), (1, "repeat", 20), (2, "output", 60), (2, "degraded", 0)]
    rows = [("a", "A", *row) for row in kinds] + [("a", "Controls", 1, "reference", 100)]
    (system,) = rank(rows).systems
    assert (system.ratings, system.segments, system.mean, system.segment_mean) == (3, 2, 30, 37.5)


def test_a_shared_rating_counts_for_each_system_and_once_for_its_annotator():
    rows = [Rating("a", system, 1, "output", 90, id=1) for system in "ABC"]
    rows += [Rating("a", "D", 1, "output", 30, id=2), Rating("a", "E", 1, "output", 60, id=3)]
    ranking = rank(rows)
    assert {s.name: s.z for s in ranking.systems} == {"A": 1, "B": 1, "C": 1, "E": 0, "D": -1}
    assert ranking.annotators[0].ratings == 3


def test_systems_with_the_same_score_are_both_listed_and_tied():
    rows = [("a", system, s, "output", s) for system in "BA" for s in range(30)]
    ranking = rank(rows)
    assert [(s.name, s.rank_range, s.cluster) for s in ranking.systems] == [
        ("A", (1, 2), 1),
        ("B", (1, 2), 1),
    ]


def test_ratings_without_an_id_are_never_shared():
    rows = [("a", system, 1, "output", 50, None) for system in "AB"]
    assert rank(rows).annotators[0].ratings == 2


def test_two_annotators_of_one_item_both_count():
    rows = [("a", "A", 1, "output", 40), ("b", "A", 1, "output", 60)]
    (system,) = rank(rows).systems
    assert (system.ratings, system.mean) == (2, 50)


def test_an_annotator_who_never_varies_is_reported_and_has_no_z():
    flat = [Rating("flat", system, s, "output", 70.1) for system in "AZ" for s in range(7)]
    before, after = rank(simulated()), rank(simulated() + flat)
    assert "flat" in str(after.warnings[0])
    assert [s.z for s in after.systems] == [*(s.z for s in before.systems), None]
    assert by_name(after)["Z"].mean == pytest.approx(70.1)
    json.dumps(after.to_json(), allow_nan=False)


def test_the_unreliable_are_reported_but_excluded_only_on_request():
    careless = [
        Rating("careless", "A", s, kind, s) for s in range(10) for kind in ("output", "degraded")
    ]
    careful = [rating for rating in simulated() if rating.kind == "output"]
    kept, dropped = rank(careful + careless), rank(careful + careless, exclude_unreliable=True)
    assert (kept.excluded, dropped.excluded) == ([], ["careless"])
    assert kept.annotators == dropped.annotators
    assert kept.systems != dropped.systems
    assert dropped.systems == rank(careful).systems
    assert dropped.systems == rank(careful + careless, exclude=["careless"]).systems


def test_the_head_to_head_table_mirrors_each_pair():
    ranking = rank(simulated())
    table = ranking.head_to_head()
    assert list(table) == [system.name for system in ranking.systems]
    assert table["A"]["A"] is None
    assert table["D"]["A"].significant
    assert table["D"]["A"].difference == -table["A"]["D"].difference > 0


def test_agreement_is_krippendorffs_alpha():
    items = [[10, 20, 15], [50, 70, 40], [90, 85], [30]]
    rows = [(a, "A", s, "output", x) for s, item in enumerate(items) for a, x in enumerate(item)]
    scores = [x for item in items[:3] for x in item]
    observed = sum((x - y) ** 2 / (len(i) - 1) for i in items for x, y in permutations(i, 2))
    expected = np.mean([(x - y) ** 2 for x, y in permutations(scores, 2)])
    agreement = rank(rows).agreement
    assert agreement.items == 3
    assert agreement.alpha == pytest.approx(1 - observed / len(scores) / expected)


def test_standardising_forgives_a_strict_annotator():
    rows = [(a, "A", s, "output", s + a) for s in range(20) for a in (0, 50)]
    agreement = rank(rows).agreement
    assert agreement.alpha < 0
    assert agreement.alpha_z == pytest.approx(1)


@pytest.mark.parametrize("rows", [[], [("a", "A", 1, "degraded", 5)]])
def test_a_campaign_that_has_just_begun_has_an_empty_ranking(rows):
    assert rank(rows).systems == []


def test_an_unknown_method_is_refused():
    with pytest.raises(InputError, match="appraise, wmt21, wmt24 or mean"):
        rank([], "best")

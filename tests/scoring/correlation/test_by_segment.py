import json
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from sacrebleu.metrics import CHRF
from scipy import stats

from yakugo import correlate, read_ratings
from yakugo.correlation.concordance import concordance
from yakugo.correlation.measures import permutation_p
from yakugo.correlation.rated_outputs import score_rated
from yakugo.correlation.results import MEASURES
from yakugo.messages import InputError
from yakugo.ratings.model import Ratings
from yakugo.ratings.scale import HTER


def table(systems=5, segments=120, gaps=0.1):
    """With ties, and with translations that nobody rated."""
    random = np.random.default_rng(0)
    rows = pd.DataFrame(product(range(systems), range(segments)), columns=["system", "segment"])
    quality = random.normal(0.1 * rows.system + random.normal(size=segments)[rows.segment])
    noise = random.normal(size=(3, len(rows)))
    return rows.assign(
        domain=np.where(rows.segment % 3, "news", "speech"),
        human=(quality + noise[0]).round(),
        good=(quality + noise[1] / 2).round(1),
        poor=quality + 3 * noise[2],
    ).sample(frac=1 - gaps, random_state=0)


def figures(part, name):
    (metric,) = (metric for metric in part.metrics if metric.name == name)
    return [getattr(metric, measure) for measure in MEASURES]


@pytest.mark.parametrize("levels", [(1, 5), (2, 2), (7, 1000), (1000, 1000)])
def test_each_translations_pairs_are_counted(levels):
    x, y = np.random.default_rng(0).integers(levels, size=(150, 2)).T.astype(float)
    a, b = np.sign(np.subtract.outer(x, x)), np.sign(np.subtract.outer(y, y))
    np.testing.assert_array_equal(concordance(x, y), np.sum([a * b, a * a, b * b], axis=2))


def test_coefficients_equal_scipys_in_the_track_and_in_each_domain():
    rows = table()
    parts = correlate(rows).by_segment
    assert [part.domain for part in parts] == ["", "news", "speech"]
    for part, name in product(parts, ["good", "poor"]):
        own = rows[rows.domain.str.startswith(part.domain)]
        means = own.groupby("system")[["human", name]].mean().to_numpy()
        accuracy, _, kendall, pearson = figures(part, name)
        assert part.n == len(own)
        assert accuracy == np.mean([np.prod(a - b) > 0 for a, b in combinations(means, 2)])
        assert kendall == pytest.approx(stats.kendalltau(own.human, own[name]).statistic, abs=1e-12)
        assert pearson == pytest.approx(stats.pearsonr(own.human, own[name]).statistic, abs=1e-12)


def sampled_p(differences):
    signs = np.random.default_rng(0).choice([-1, 1], (10_000, len(differences)))
    return (np.sign((signs @ differences - differences.sum()).round(9)).mean() + 1) / 2


def test_few_differences_get_scipys_exact_permutation_p():
    differences = np.random.default_rng(0).normal(0.4, size=9)
    tests = (
        stats.permutation_test(
            [differences], np.sum, permutation_type="samples", alternative=side
        ).pvalue
        for side in ("greater", "less")
    )
    assert permutation_p(differences[None]) == pytest.approx((next(tests) + 1 - next(tests)) / 2)


@pytest.mark.parametrize(
    "differences", [[0] * 30, [1] * 9 + [-1] * 5, [25, 5, -1, 1] + [0.1, 0] * 20, range(-8, 14)]
)
def test_the_permutation_p_holds_for_ties_and_outliers(differences):
    differences = np.array(differences, float)
    assert permutation_p(differences[None]) == pytest.approx(sampled_p(differences), abs=0.012)


def test_soft_pairwise_accuracy_is_that_of_sampled_permutations():
    rows = table(4)

    def p_values(name):
        scores = rows.pivot(index="system", columns="segment", values=name).to_numpy()
        differences = (a - b for a, b in combinations(scores, 2))
        return np.array([sampled_p(each[~np.isnan(each)]) for each in differences])

    expected = 1 - np.abs(p_values("human") - p_values("poor")).mean()
    assert figures(correlate(rows).by_segment[0], "poor")[1] == pytest.approx(expected, abs=0.005)


def test_intervals_are_those_of_a_plain_bootstrap_of_documents():
    rows = table(3, gaps=0).sort_values("segment").drop(columns="domain")
    rows = rows.assign(document=rows.segment // 3, human=rows.human + rows.segment // 3 % 4)
    (part,) = correlate(rows).by_segment
    documents = rows[["human", "good"]].to_numpy().reshape(40, -1, 2)
    draws = documents[np.random.default_rng(1).integers(40, size=(600, 40))].reshape(600, -1, 2)
    assert part.by_document
    for measure, oracle in (("kendall", stats.kendalltau), ("pearson", stats.pearsonr)):
        expected = np.percentile(
            oracle(draws[..., 0], draws[..., 1], axis=1).statistic, [2.5, 97.5]
        )
        interval = getattr(part.metrics[0], f"segment_{measure}_interval")
        assert interval == pytest.approx(expected, abs=0.02)


def test_segments_separate_what_systems_cannot_and_a_copy_is_no_different():
    rows = table()
    result = correlate(rows.assign(copy=100 * rows.good + 7, flat=1))
    whole = result.by_segment[0]
    kendall = next(each for each in whole.verdicts if each.measure == "segment_kendall")
    assert not result.verdicts
    assert ({kendall.best, *kendall.rivals}, kendall.beaten) == ({"good", "copy"}, ["poor"])
    assert [lead.p for lead in whole.pairs if {lead.a, lead.b} == {"good", "copy"}] == [1] * 4
    assert figures(whole, "flat") == [None] * 4
    json.dumps(result.to_json(), allow_nan=False)


def test_error_rates_are_turned_and_no_order_of_rows_matters():
    rows = table(3, 30)
    turned = rows.assign(HTER=20 - rows.human, TER=20 - rows.good).iloc[::-1]
    plain = correlate(rows, metrics=["good"]).segment_frame()
    found = correlate(turned, "HTER", metrics=["TER"]).segment_frame()
    pd.testing.assert_frame_equal(found, plain.assign(name="negated_TER"), atol=1e-5)


@pytest.mark.parametrize("size", [(1, 30), (3, 1), (3, 19)])
def test_next_to_nothing_gives_no_verdict_on_systems(size):
    result = correlate(table(*size, gaps=0))
    assert not any("accuracy" in each.measure for each in result.by_segment[0].verdicts)
    assert result.by_segment[0].too_few == (size[1] < 20)
    json.dumps(result.to_json(), allow_nan=False)


def test_the_reference_and_rows_with_gaps_are_left_out():
    rows = table(4, 30, gaps=0).astype({"system": str}).replace({"system": {"3": "refA"}})
    rows.loc[0, "good"] = np.nan
    result = correlate(rows, leave_out=["2"])
    assert (result.by_segment[0].systems, result.by_segment[0].n) == (2, 59)
    assert "lacking a metric's score: 1." in str(result.warnings[0])


REFERENCE = ["the pond holds nine red carp", "a bell rings at dusk", "moss covers the old path"]
OUTPUTS = {
    "Sys A": ["the pond holds nine carp", "a bell rings at dusk", "moss hides the old path"],
    "b": ["a pond with fish", "bells ring", "moss covers a road"],
}
EDITED = [("x", "sys-a", 1, "output", 0.1), ("x", "sys-a", 3, "output", 0.2)]
EDITED += [("x", "b", 1, "output", 0.9), ("x", "b", 3, "output", 0.5), ("x", "c", 3, "output", 1)]


def test_only_rated_lines_are_scored_and_edit_rates_are_turned():
    ratings = Ratings.of(EDITED, scale=HTER)
    result = correlate(score_rated(OUTPUTS, [REFERENCE], None, "en", ratings, metrics=["ter"]))
    best = next(point for point in result.systems if point.name == "sys-a")
    expected = CHRF().corpus_score(OUTPUTS["Sys A"][::2], [REFERENCE[::2]]).score
    assert (best.human, best.metrics["chrf"]) == pytest.approx((-0.15, expected))
    assert figures(result.by_segment[0], "negated_ter")[::2] == [1, 1]
    assert "Left out for having no output: c." in map(str, result.warnings)


def test_ratings_that_could_count_from_0_or_1_must_be_told():
    ratings = [(a, system, min(line, 2), kind, score) for a, system, line, kind, score in EDITED]
    with pytest.raises(InputError, match="--first-line"):
        score_rated(OUTPUTS, [REFERENCE], None, "en", ratings)
    (rated,) = score_rated(OUTPUTS, [REFERENCE], None, "en", ratings, first_line=0).tracks
    assert rated.segments == ["2", "3"]
    with pytest.raises(InputError, match="one of: sys-a, b, c"):
        score_rated({"other": REFERENCE}, [REFERENCE], None, "en", ratings)


def test_wmt24s_ratings_meet_their_own_lines(data):
    folder = data / "wmt24/en-ja"
    ratings = read_ratings(*sorted(folder.glob("ratings/*")))
    files = [folder / f"systems/{name}.txt" for name in ("Aya23", "IKUN-C")]
    documents = folder / "documents.tsv"
    systems = score_rated(files, folder / "reference.txt", None, "ja", ratings, documents=documents)
    published = pd.read_csv(folder / "expected.csv", index_col="name").score
    assert [system.human for system in systems] == pytest.approx(
        published[["Aya23", "IKUN-C"]].tolist()
    )
    row = list(systems.tracks[0].rows())[40]
    index = int(row["segment"]) - 1
    output, reference = (
        p.read_text().split("\n")[index] for p in (files[0], folder / "reference.txt")
    )
    own = [
        r.score for r in ratings if (r.system, r.segment, r.kind) == ("Aya23", str(index), "output")
    ]
    assert row["human"] == np.mean(own)
    assert row["chrf"] == pytest.approx(CHRF().sentence_score(output, [reference]).score)

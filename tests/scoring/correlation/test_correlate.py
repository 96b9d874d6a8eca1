import json
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from yakugo.correlation.coefficients import People
from yakugo.correlation.correlate import correlate
from yakugo.correlation.reading import read_systems
from yakugo.correlation.results import ScoredSystem
from yakugo.correlation.verdicts import verdict
from yakugo.messages import InputError

HUMAN = [50, 62, 61, 70, 75, 74, 80, 90]


def systems(human=HUMAN, **metrics):
    return [
        ScoredSystem(f"S{i}", score, {name: column[i] for name, column in metrics.items()})
        for i, score in enumerate(human)
    ]


def test_each_resample_has_scipys_coefficients():
    random = np.random.default_rng(0)
    x, y = random.integers(8, size=(2, 12)).astype(float)
    counts = random.multinomial(12, [1 / 12] * 12, 20)
    found = People(y, np.zeros(12), counts.T.astype(np.float32)).against(x)
    oracles = {"spearman": stats.spearmanr, "pearson": stats.pearsonr, "kendall": stats.kendalltau}
    for name, oracle in oracles.items():
        expected = [oracle(x.repeat(row), y.repeat(row)).statistic for row in counts]
        assert found[name] == pytest.approx(expected, abs=1e-6)
    for row, accuracy in zip(counts, found["pairwise_accuracy"], strict=True):
        pairs = [(a, b) for a, b in combinations(np.arange(12).repeat(row), 2) if a != b]
        agreed = [np.sign(x[a] - x[b]) == np.sign(y[a] - y[b]) for a, b in pairs]
        assert accuracy == pytest.approx(np.mean(agreed))


def test_pairwise_accuracy_sets_only_systems_of_one_track_against_each_other():
    points = systems(metric=[91, 93, 92, 94, 12, 11, 13, 14])
    points = [replace(point, track="ab"[i // 4]) for i, point in enumerate(points)]
    assert correlate(points).metrics[0].pairwise_accuracy == 1
    alone = [replace(point, track=point.name) for point in systems(a=HUMAN, b=range(8))]
    assert correlate(alone).metrics[0].pairwise_accuracy is None
    json.dumps(correlate(alone).to_json(), allow_nan=False)


@pytest.mark.parametrize(
    ("separated", "text"),
    [
        ("", "The data cannot separate a from any other metric."),
        ("ab ac ad bc bd cd", "a beats every other metric."),
        ("ab ac ad bd", "a beats every other metric. Not separable from each other: b, c; c, d."),
        ("ad bd cd", "a leads, but the data cannot separate it from b, c."),
    ],
)
def test_a_verdict_says_what_cannot_be_separated(separated, text):
    found = verdict("kendall", {"c": 2, "a": 4, "d": 1, "b": 3}, separated.split())
    assert " ".join(map(str, found.messages())) == text


def test_wats_published_figures_with_each_track_beside_them(data):
    result = correlate(read_systems(data / "wat/published.csv", "da"))
    spearman = {metric.name: round(metric.spearman, 3) for metric in result.metrics}
    assert spearman == {"exact_bleu": 0.836, "bleu": 0.795, "exact_match": 0.498}
    (pair,) = (pair for pair in result.pairs if (pair.a, pair.b) == ("exact_bleu", "bleu"))
    assert not pair.significant
    assert pair.interval[0] < 0 < pair.interval[1]
    assert max(result.tracks["ja-en"].metrics, key=lambda metric: metric.spearman).name == "bleu"


def test_intervals_are_those_of_a_plain_bootstrap():
    random = np.random.default_rng(1)
    human = random.normal(size=40)
    metric = human + random.normal(size=40)
    (found,) = correlate(systems(human, metric=metric)).metrics
    rows = random.integers(40, size=(5000, 40))
    draws = stats.pearsonr(metric[rows], human[rows], axis=1).statistic
    assert found.pearson_interval == pytest.approx(np.percentile(draws, [2.5, 97.5]), abs=0.03)


def test_a_clear_lead_is_significant_and_a_copy_is_no_different():
    result = correlate(systems(backwards=HUMAN[::-1], good=HUMAN, copy=[3 * x for x in HUMAN]))
    pairs = {(pair.a, pair.b): pair for pair in result.pairs}
    assert pairs["good", "backwards"].significant
    same = pairs["good", "copy"]
    assert (same.p, same.pearson_p, same.kendall_p, same.pairwise_accuracy_p) == (1, 1, 1, 1)


def test_no_name_and_no_order_changes_an_interval():
    first, second = np.random.default_rng(2).normal(size=(2, 12))
    points = systems([*HUMAN, 50, 62, 70, 70], first=first, second=second)
    others = [
        replace(point, name=f"T{-i % 5}", metrics=dict(reversed(point.metrics.items())))
        for i, point in enumerate(reversed(points))
    ]
    assert correlate(points).metrics == correlate(others).metrics[::-1]


def test_two_seeds_agree(data, monkeypatch):
    def ends(seed):
        monkeypatch.setattr("yakugo.correlation.correlate.SEED", seed)
        return correlate(points).to_frame().filter(regex="_low|_high").to_numpy()

    points = read_systems(data / "wat/published.csv", "da")
    assert 0 < np.abs(ends(1) - ends(2)).max() < 0.02


def test_a_few_systems_get_the_interval_of_every_possible_resample():
    human, metric = np.array(HUMAN[:6]), np.array([3, 1, 4, 2, 5, 9])
    rows = np.array([row for row in product(range(6), repeat=6) if len(set(row)) > 1])
    draws = stats.pearsonr(metric[rows], human[rows], axis=1).statistic
    (found,) = correlate(systems(human, metric=metric)).metrics
    assert found.pearson_interval == pytest.approx(
        np.percentile(draws, [2.5, 97.5], method="inverted_cdf")
    )


def test_frames_go_in_and_come_out():
    bleu, names = [3, 1, 4, 1, 5, 9, 2, 6], [f"S{i}" for i in range(8)]
    result = correlate(pd.DataFrame({"da": HUMAN, "bleu": bleu}, names), "da")
    assert result == correlate(systems(bleu=bleu))
    (row,) = result.to_frame().itertuples()
    assert (row.name, row.spearman_low) == ("bleu", result.metrics[0].spearman_interval[0])
    with pytest.raises(InputError, match=r"no column “human”\. Its columns are: da, bleu"):
        correlate(pd.DataFrame({"da": HUMAN, "bleu": bleu}))
    for wrong in ("scores.csv", {"da": HUMAN}, [("S", 1, 2)], pd.Series(HUMAN), None):
        with pytest.raises(InputError, match="as a data frame"):
            correlate(wrong)


def test_five_systems_are_too_few_to_judge():
    result = correlate(systems(HUMAN[:5], a=HUMAN, b=range(5)))
    assert [(m.too_few, m.spearman_interval) for m in result.metrics] == [(True, None)] * 2
    assert result.metrics[0].spearman == pytest.approx(1)
    assert result.pairs == []
    assert "too few" in str(result.warnings[0])


def test_a_constant_column_has_no_coefficient_and_a_nearly_constant_one_has():
    result = correlate(systems(constant=[0.1] * 8, nearly=[99] + [100] * 7))
    constant, nearly = result.metrics
    assert (constant.spearman, constant.pearson, constant.kendall_interval) == (None, None, None)
    assert 0 < nearly.spearman_interval[0] < nearly.spearman_interval[1]
    assert result.pairs == []
    json.dumps(result.to_json(), allow_nan=False)


def test_a_missing_score_costs_only_its_own_metric_a_system():
    result = correlate(systems([*HUMAN, None], whole=range(9), gappy=[None, *range(8)]))
    assert [metric.n for metric in result.metrics] == [8, 7]
    assert (result.pairs[0].n, result.pairs[0].difference) == (7, 0)
    assert "S8" in str(result.warnings[0])


@pytest.mark.parametrize(
    ("name", "n"),
    [
        *(
            (name, 8)
            for name in ["Reference", "HREF", "2021 en-ja HREF", "refA", "HUMAN-B", "Ours"]
        ),
        *((name, 9) for name in ["Reformer", "RefNet", "Humane", "chref"]),
    ],
)
def test_the_reference_is_left_out(name, n):
    points = [*systems(bleu=HUMAN), ScoredSystem(name, 70, {"bleu": 100})]
    assert correlate(points, leave_out=["Ours"]).metrics[0].n == n


@pytest.mark.parametrize("points", [[], systems([1], a=[1]), systems([1, 2], a=[None, None])])
def test_next_to_nothing_gives_no_coefficient(points):
    assert all(metric.spearman is None for metric in correlate(points).metrics)

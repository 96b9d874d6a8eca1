import json
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.stats import ttest_rel

from yakugo.ratings.labels import Labels
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.reliability import reliability
from yakugo.ratings.scale import Scale
from yakugo.ratings.spans import Span


def verdict_on(outputs, copies):
    rows = [("a", "A", s, "output", score) for s, score in enumerate(outputs)]
    rows += [("a", "A", s, "degraded", score) for s, score in enumerate(copies)]
    return reliability(Ratings.of(rows))[0]


def test_p_is_scipys_paired_t_test():
    outputs, copies = Random(1).sample(range(20, 100), 12), Random(2).sample(range(80), 12)
    expected = ttest_rel(outputs, copies, alternative="greater").pvalue
    assert verdict_on(outputs, copies).p == pytest.approx(expected)


@pytest.mark.parametrize(
    ("outputs", "copies", "verdict"),
    [
        ([90] * 10, [10] * 9, "unknown"),
        ([90] * 9, [10] * 10, "unknown"),
        ([90] * 10, [10] * 10, "reliable"),
        ([50] * 10, [50] * 10, "unreliable"),
        ([10] * 10, [90] * 10, "unreliable"),
    ],
)
def test_verdicts_at_the_edges(outputs, copies, verdict):
    assert verdict_on(outputs, copies).verdict == verdict


def test_a_shared_pair_counts_once():
    rows = [
        Rating("a", system, s, kind, score, id=f"{kind} {s}")
        for s in range(5)
        for system in "AB"
        for kind, score in [("output", 80), ("degraded", 20), ("repeat", 84)]
    ]
    (annotator,) = reliability(Ratings.of(rows))
    assert (annotator.pairs, annotator.drop, annotator.repeat_gap) == (5, 60, 4)


def ratings_with(drops):
    """Ratings in which each annotator's batches have these drops."""
    annotator, batch, pair = np.indices(drops.shape).reshape(3, -1)
    none = np.zeros(2 * drops.size, int)

    def labels(codes):
        return Labels(list(map(str, range(codes.max() + 1))), np.tile(codes, 2))

    return Ratings(
        annotator=labels(annotator),
        system=Labels(["A"], none),
        segment=labels(batch * drops.shape[2] + pair),
        kind=Labels(["output", "degraded"], np.repeat([0, 1], drops.size)),
        score=np.concatenate([drops.ravel(), np.zeros(drops.size)]),
        id=Labels([""], none),
        start=none,
        end=none,
        batch=labels(batch),
    )


def test_constant_batches_fail_though_all_the_pairs_together_pass():
    ratings = ratings_with(np.array([[range(25, 35), [0] * 10, [0] * 10]]))
    (found,) = reliability(ratings)
    assert (found.verdict, found.batches, found.failed) == ("unreliable", 3, 2)
    assert found.p < 0.001


def test_short_batches_are_tested_together():
    drops = np.arange(20, 32).reshape(1, 3, 4)
    verdicts = [reliability(ratings_with(drops[:, :count]))[0].verdict for count in (2, 3)]
    assert verdicts == ["unknown", "reliable"]


def test_where_lower_is_better_a_copy_must_score_higher():
    ratings = replace(ratings_with(np.full((1, 1, 10), -2)), scale=Scale("Errors", 0, None, True))
    (found,) = reliability(ratings)
    assert (found.verdict, found.drop) == ("reliable", 2)


ANNOTATORS = 1000


def careful(random, shape, drop=30):
    quality = random.uniform(40, 95, shape)
    twin, copy = (
        random.normal(mean, 15).round().clip(0, 100) for mean in (quality, quality - drop)
    )
    return twin - copy


def lenient(random, shape):
    return careful(random, shape, drop=20)


def at_random(random, shape):
    return random.integers(0, 101, shape) - random.integers(0, 101, shape)


def constant(random, shape):
    return np.zeros(shape)


@pytest.mark.parametrize(
    ("batches", "fewest", "most"),
    [
        ([careful], 0, 0.025),
        ([careful] * 3, 0, 0.025),
        ([careful] * 10, 0, 0.025),
        ([lenient], 0, 0.2),
        ([lenient] * 3, 0, 0.22),
        ([lenient] * 10, 0, 0.22),
        ([at_random], 0.93, 1),
        ([at_random] * 3, 0.99, 1),
        ([careful, constant], 1, 1),
        ([careful, at_random], 0.75, 1),
        ([careful, at_random, at_random], 0.85, 1),
        ([careful] * 5 + [at_random] * 3, 0.83, 1),
    ],
)
def test_the_share_who_ever_fail(batches, fewest, most):
    """Each is tested after every batch, as on the site."""
    random = np.random.default_rng(0)
    drops = np.stack([batch(random, (ANNOTATORS, 10)) for batch in batches], axis=1)
    failed = {
        annotator.name
        for count in range(1, len(batches) + 1)
        for annotator in reliability(ratings_with(drops[:, :count]))
        if annotator.verdict == "unreliable"
    }
    print(*(batch.__name__ for batch in batches), f"{len(failed) / ANNOTATORS:.1%}")
    assert fewest <= len(failed) / ANNOTATORS <= most


def marking_fails(mark):
    """The share of 200 annotators who fail, though each scores all ten copies lower."""
    random, rows = Random(0), []
    for who, line in product(map(str, range(200)), range(10)):
        start = random.randrange(80)
        spans = [Span(*place, "major").to_json() for place in mark(start, start + 20, random)]
        details = {"spans": json.dumps(spans), "text": "x" * 100, "damage": f"{start}-{start + 20}"}
        rows += [
            Rating(who, "A", line, "output", 90),
            Rating(who, "A", line, "degraded", 30, **details),
        ]
    return np.mean([each.verdict == "unreliable" for each in reliability(Ratings.of(rows))])


def anywhere(start, end, random):
    return [(place := random.randrange(90), place + 10)]


def mostly_half(start, end, random):
    return [*anywhere(start, end, random), *[(start, start + 10)] * (random.random() < 0.8)]


@pytest.mark.parametrize(
    ("mark", "fewest", "most"),
    [
        (lambda start, end, random: [(start, end)], 0, 0),
        (mostly_half, 0, 0.05),
        (anywhere, 0.9, 1),
        (lambda *_: [], 1, 1),
        (lambda *_: [(None, None)], 1, 1),
        (lambda *_: [(0, 100)], 1, 1),
    ],
)
def test_the_damaged_part_must_be_marked_more_than_the_rest(mark, fewest, most):
    print(failing := marking_fails(mark))
    assert fewest <= failing <= most

from random import Random

import pytest
from scipy.stats import ttest_rel

from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.planning import plan_campaign
from yakugo.ratings.reliability import reliability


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


def at_random(random, quality, kind):
    return random.randint(0, 100)


def with_care(random, quality, kind):
    return min(max(round(random.gauss(quality - 30 * (kind == "degraded"), 15)), 0), 100)


@pytest.mark.parametrize("protocol", ["direct", "contrastive"])
@pytest.mark.parametrize(
    ("answer", "verdict", "share"), [(at_random, "unreliable", 0.9), (with_care, "reliable", 0.95)]
)
def test_one_batch_tells_careful_annotators_from_random_ones(protocol, answer, verdict, share):
    random = Random(0)
    words = [f"word{number}" for number in range(500)]
    texts = {name: [" ".join(random.sample(words, 12)) for _ in range(80)] for name in "ABCDR"}
    plan = plan_campaign(texts, texts["R"], "en", ratings_each=4, protocol=protocol)
    quality = {(name, s): random.uniform(40, 95) for name in texts for s in range(80)}
    rows = [
        (annotator, system, sentence, kind, answer(random, quality[system, sentence], kind))
        for annotator in range(500)
        for sentence, items in plan.batches[annotator % len(plan.batches)].screens
        for _, kind, (system,) in items
    ]
    verdicts = [annotator.verdict for annotator in reliability(Ratings.of(rows))]
    print(f"{verdicts.count(verdict) / 500:.1%} are {verdict}")
    assert verdicts.count(verdict) / 500 >= share

import random

import numpy as np
import pytest
from scipy.stats import spearmanr

from yakugo import InputError
from yakugo_learned import Estimator, Example, train
from yakugo_learned.estimation.results import Report
from yakugo_learned.estimation.ridge import Linear, Moments, refit
from yakugo_learned.estimation.validation import Rows, matthews, spearman


def made_up(count, seed=0):
    """Each word of z's is an error, and costs a point."""
    draw = random.Random(seed)

    def word(letters):
        return "".join(draw.choices(letters, k=3))

    examples = []
    for _ in range(count):
        words = [word("xyz" if draw.random() < 0.3 else "abcdefgh") for _ in range(5)]
        spans = [(4 * n, 4 * n + 3) for n, each in enumerate(words) if each[0] in "xyz"]
        source = " ".join(word("klmnop") for _ in range(5))
        examples.append(Example(source, " ".join(words), "en-de", 100 - len(spans), spans))
    return examples


@pytest.fixture(scope="module")
def trained(head):
    return train(made_up(120), head)


def test_it_learns_and_its_report_holds_for_new_sentences(trained):
    new = made_up(80, seed=1)
    found = Estimator(trained.head).estimate(
        [e.source for e in new], [e.output for e in new], "en-de"
    )
    rho = spearmanr([each.score for each in found], [e.score for e in new]).statistic
    sentences, words = trained.report.sentences, trained.report.words
    assert sentences.adopted and words.adopted
    assert (sentences.count, words.count) == (120, 600)
    assert sentences.low < sentences.after - sentences.before < sentences.high
    assert rho > 0.7 and rho == pytest.approx(sentences.after, abs=0.15)
    assert words.after > 0.8
    assert trained.head.trained_on == ("120 translations, en-de (rating)",)
    assert Report.from_json(trained.report.to_json()) == trained.report


def test_order_repeats_and_scale_make_no_difference(head, trained):
    examples = [e._replace(score=e.score / 10 - 3) for e in reversed(made_up(120) * 2)]
    assert train(examples, head).head.signature == trained.head.signature


def test_noise_leaves_a_good_head_as_it_was(trained):
    draw = random.Random(2)
    noisy = [e._replace(score=draw.random(), bad_spans=None) for e in made_up(40, seed=3)]
    head, report = train(noisy, trained.head)
    assert not report.sentences.adopted and report.words is None
    assert head.signature == trained.head.signature


def test_sources_that_the_head_knows_do_not_test_it(trained):
    known, new = made_up(120)[:40], made_up(35, seed=7)
    mixed, again = (train(each, trained.head).report.sentences for each in (known + new, known))
    assert (mixed.count, mixed.seen) == (35, False)
    assert (again.count, again.seen) == (40, True)


def test_a_source_is_never_on_both_sides(head):
    """Scores that belong to sources can only be remembered, which must not count."""
    draw = random.Random(4)
    sources = [(e.source, draw.random()) for e in made_up(30, seed=5)]
    outputs = iter(made_up(240, seed=6))
    examples = [Example(s, next(outputs).output, "en-de", v) for s, v in sources for _ in range(8)]
    report = train(examples, head).report
    assert not report.sentences.adopted
    assert report.sentences.high - report.sentences.low > 0.2


@pytest.mark.parametrize(
    "examples",
    [
        [],
        made_up(29),
        [e._replace(source="one and the same") for e in made_up(50)],
        [e._replace(score=1, bad_spans=[]) for e in made_up(50)],
        [e._replace(score=float("nan"), bad_spans=None) for e in made_up(50)],
    ],
)
def test_too_little_is_refused(head, examples):
    with pytest.raises(InputError, match="at least 30 different sources"):
        train(examples, head)


def test_a_refit_is_the_ridge_around_its_start():
    draw = np.random.default_rng(0)
    x, y, weights = draw.normal(size=(50, 4)), draw.normal(size=50), draw.uniform(0.5, 1, 50)
    start = Linear(draw.normal(size=4), np.array(0.5), draw.uniform(0.1, 1, 4))
    parts = [Moments.of(start, x[own], y[own], weights[own]) for own in (slice(20), slice(20, 50))]
    fitted = refit(start, parts)
    errors = weights * (y - fitted(x))
    assert errors.sum() == pytest.approx(0, abs=1e-4)
    assert x.T @ errors == pytest.approx(
        (fitted.weights - start.weights) / start.freedom**2, abs=1e-3
    )


def test_the_coefficients_are_spearmans_and_matthews():
    draw = np.random.default_rng(0)
    x, y = draw.integers(5, size=(2, 60)).astype(float)
    rows = Rows(x, y, x, np.arange(60) // 3, np.zeros(60, int), x)
    assert spearman(x, rows)[0] == pytest.approx(spearmanr(x, y).statistic)
    said, truth = np.array([1, 1, 1, 0, 0, 0, 0], bool), np.array([1.0, 1, 0, 1, 0, 0, 0])
    rows = Rows(truth, truth, truth, np.arange(7), np.zeros(7, int), truth)
    assert matthews(said, rows)[0] == pytest.approx((2 * 3 - 1 * 1) / 12)

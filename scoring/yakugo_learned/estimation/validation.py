"""Cross-validation by source. Nothing is tuned on the held-out rows: each gives one prediction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from yakugo.ratings.labels import Codes, Mask
from yakugo_learned.estimation.estimator import sentence_scores, word_risks
from yakugo_learned.estimation.head import Head
from yakugo_learned.estimation.results import HeldOut
from yakugo_learned.estimation.ridge import Floats, Linear, Moments, refit

FEWEST_SOURCES = 30
FOLDS = 5
RESAMPLES = 1000
SURE_OF_GAIN, SURE_OF_SIGNAL = 0.8, 0.975
"""The shares of resamples in which training must have helped, and must agree with people at all."""


class Rows(NamedTuple):
    """Sentences, or words."""

    features: Floats
    targets: Floats
    soundness: Floats
    sources: Codes
    """Their checksums."""
    tasks: Codes
    """Scores are comparable only within one."""
    weights: Floats


def train_sentences(head: Head, rows: Rows | None) -> tuple[Head, HeldOut | None]:
    if rows is None:
        return head, None
    before, after = head.sentences(rows.features), np.zeros(len(rows.targets))
    *folds, (_, fitted) = fits(head.sentences, rows)
    for held, linear in folds:
        # A fold's bias says only what the other folds' scores were.
        after[held] = linear(rows.features[held]) - linear(rows.features).mean()
    scores = (sentence_scores(each - each.mean(), rows.soundness) for each in (before, after))
    result = _compare(spearman, tuple(scores), rows, head)
    return replace(head, sentences=fitted) if result.adopted else head, result


def train_words(head: Head, rows: Rows | None) -> tuple[Head, HeldOut | None]:
    if rows is None:
        return head, None
    before = word_risks(head.words(rows.features), rows.soundness) > head.threshold
    after = np.zeros_like(before)
    *folds, (_, fitted) = fits(head.words, rows)
    for held, linear in folds:
        risks = word_risks(linear(rows.features), rows.soundness)
        after[held] = risks[held] > threshold_for(risks[~held], rows.targets[~held])
    result = _compare(matthews, (before, after), rows, head)
    if not result.adopted:
        return head, result
    threshold = threshold_for(word_risks(fitted(rows.features), rows.soundness), rows.targets)
    return replace(head, words=fitted, threshold=threshold), result


def fits(start: Linear, rows: Rows) -> Iterator[tuple[Mask, Linear]]:
    """Each fold's rows, with a fit to all the others; and last, no rows, with a fit to all."""
    folds = np.unique(rows.sources, return_inverse=True)[1] % FOLDS
    parts = [moments(start, rows, folds == fold) for fold in range(FOLDS)]
    for fold in range(FOLDS + 1):
        yield folds == fold, refit(start, parts[:fold] + parts[fold + 1 :])


def moments(start: Linear, rows: Rows, among: Mask | slice = slice(None)) -> Moments:
    """What a rule has caught says little about the weights."""
    weights = rows.weights * rows.soundness
    return Moments.of(start, rows.features[among], rows.targets[among], weights[among])


def threshold_for(risks: Floats, targets: Floats) -> float:
    """It makes as many words BAD as people did."""
    return round(min(float(np.quantile(risks, 1 - targets.mean())), 0.99), 4)


def spearman(scores: Floats, rows: Rows) -> Floats:
    """Within tasks. The first is of the rows themselves, and the rest are of their resamples."""

    def ranks(values: Floats) -> Floats:
        found = np.zeros(len(values))
        for task in np.unique(rows.tasks):
            own = rows.tasks == task
            found[own] = (rankdata(values[own]) - 0.5) / own.sum()
        return found

    return _pearson(ranks(scores), ranks(rows.targets), rows.sources)


def matthews(are_bad: Mask, rows: Rows) -> Floats:
    """As `spearman` gives it."""
    return _pearson(are_bad.astype(float), rows.targets, rows.sources)


def _pearson(x: Floats, y: Floats, sources: Codes) -> Floats:
    """Whole sources are resampled, the same ones at each call. A constant correlates at 0."""
    products = (np.ones(len(x)), x, y, x * x, y * y, x * y)
    _, codes = np.unique(sources, return_inverse=True)
    sums = np.stack([np.bincount(codes, each) for each in products], axis=1)
    draw = np.random.default_rng(0).integers
    resampled = (sums[draw(len(sums), size=len(sums))].sum(axis=0) for _ in range(RESAMPLES))
    n, x, y, xx, yy, xy = np.array([sums.sum(axis=0), *resampled]).T
    apart = (n * xx - x * x) * (n * yy - y * y)
    return np.where(apart > 1e-9, (n * xy - x * y) / np.sqrt(apart.clip(min=1e-9)), 0)


def _compare(
    coefficient: Callable[..., Floats], guesses: Sequence[np.ndarray], rows: Rows, head: Head
) -> HeldOut:
    """On the sources that are new to the head, if there are enough."""
    new = ~np.isin(rows.sources, list(head.seen))
    if seen := len(np.unique(rows.sources[new])) < FEWEST_SOURCES:
        new[:] = True
    rows = Rows._make([rows.features[:0], *(column[new] for column in rows[1:])])
    before, after = (coefficient(each[new], rows) for each in guesses)
    gains = (after - before)[1:]
    low, high = np.quantile(gains, (0.025, 0.975)).tolist()
    adopted = (gains > 0).mean() >= SURE_OF_GAIN and (after[1:] > 0).mean() >= SURE_OF_SIGNAL
    return HeldOut(
        float(before[0]), float(after[0]), low, high, int(new.sum()), bool(adopted), seen
    )

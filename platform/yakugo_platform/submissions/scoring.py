"""Scoring a submission, in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import transaction

from yakugo.diagnosis.failures import Diagnosis
from yakugo.diagnosis.pasting import PastingCheck
from yakugo.messages import InputError
from yakugo.metrics.batched import Batched
from yakugo.metrics.catalog import METRICS, main_metrics, unfiltered_key
from yakugo.metrics.scorer import Given, Scorer
from yakugo.metrics.significance import Bootstrap, intervals
from yakugo.metrics.statistics import Statistics
from yakugo_platform.submissions.known_scores import known_scores
from yakugo_platform.submissions.models import Measurement, Submission
from yakugo_platform.submissions.stored import RESAMPLE_TYPE, lines_of, statistics_of
from yakugo_platform.submissions.uploaded import uploaded_scores
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.outside import is_computed, recorded_metrics
from yakugo_platform.tasks.texts import texts_of

KEPT_SCORERS = 8


class Outdated(Exception):
    """The test set was revised while a submission was being scored."""


class Unsupplied(Exception):
    """The official metric's scores are uploaded by the organisers, and this entry has none yet."""


def scorer_of(test_set: TestSet) -> Scorer:
    return _scorer(test_set, test_set.revision)


def prepare_scorers() -> None:
    """Index the references of the latest open test sets, so that no upload waits for that."""
    latest = TestSet.objects.filter(track__task__frozen_at=None).order_by("-pk")[:KEPT_SCORERS]
    for test_set in latest:
        if test_set.phase.is_open:
            scorer_of(test_set)


@lru_cache(maxsize=KEPT_SCORERS)
def _scorer(test_set: TestSet, revision: UUID) -> Scorer:
    texts, track = texts_of(test_set), test_set.track
    keys, recorded = track.metric_keys, recorded_metrics(track)
    return Scorer.of(texts, track.rule, tokenize=track.tokenizer, metrics=keys, configured=recorded)


@lru_cache(maxsize=KEPT_SCORERS)
def _pasting_check(scorer: Scorer) -> PastingCheck:
    return PastingCheck(scorer.references[0], scorer.terms, scorer.rule)


@contextmanager
def _unrevised(test_set: TestSet) -> Iterator[None]:
    """A transaction during which the test set is as it was read, so no stale score is stored."""
    with transaction.atomic():
        current = TestSet.objects.filter(pk=test_set.pk, revision=test_set.revision)
        if not current.order_by().select_for_update(no_key=True).exists():
            raise Outdated
        yield


@contextmanager
def main_scores(submission: Submission) -> Iterator[None]:
    """Score a submission, and run the block in the transaction that stores the result."""
    scorer, lines = scorer_of(submission.test_set), lines_of(submission)
    official = submission.test_set.track.official_metric
    refused = scorer.refusals(lines)
    keys = main_metrics(scorer.metrics, official, refused)
    if METRICS[official].is_batched:
        statistics, mended_scores = _by_outside_metric(submission, lines, keys)
    else:
        statistics = scorer.statistics(lines, keys)
        mended = Diagnosis(lines, scorer.terms, scorer.rule, statistics.passed).mended()
        mended_scores = scorer.revised(statistics, mended).scores() if mended else None
    bootstrap = Bootstrap([statistics], documents=texts_of(submission.test_set).documents)
    measurement = Measurement(
        submission=submission,
        resamples=bootstrap.samples[official][0].astype(RESAMPLE_TYPE).tobytes(),
        statistics=statistics.to_bytes(),
    )
    with _unrevised(submission.test_set):
        is_there = Submission.objects.filter(pk=submission.pk).update(
            status=Submission.Status.SCORED,
            failure=None,
            signature=scorer.signature,
            scores=statistics.scores(),
            intervals=bootstrap.intervals()[0],
            mended_scores=mended_scores,
            warnings=_with_refusals(submission.warnings, refused),
        )
        if is_there:
            measurement.save()
            _fit_digits(submission.test_set, statistics)
        yield


def _by_outside_metric(
    submission: Submission, lines: list[str], keys: list[str]
) -> tuple[Statistics, dict[str, float] | None]:
    """Also the scores without near misses, if there is a model or a command to ask."""
    scorer, track = scorer_of(submission.test_set), submission.test_set.track
    (metric,) = scorer.batched(keys)
    if not is_computed(track, metric.key):
        if metric.key not in (uploaded := uploaded_scores(submission)):
            raise Unsupplied
        return scorer.statistics(lines, keys, uploaded), None
    mended = Diagnosis(lines, scorer.terms, scorer.rule).mended()
    outputs = [lines, [mended.get(index, line) for index, line in enumerate(lines)]]
    as_sent, without_near_misses = (
        scorer.statistics(each, keys, given)
        for each, given in zip(
            outputs, _computed(submission.test_set, metric, outputs), strict=True
        )
    )
    return as_sent, without_near_misses.scores() if mended else None


def _computed(test_set: TestSet, metric: Batched, outputs: Sequence[list[str]]) -> list[Given]:
    """For each output, from one run of the metric."""
    ask = partial(known_scores, test_set.track, metric)
    return [{metric.key: each} for each in scorer_of(test_set).scores_by(metric, outputs, ask)]


def mark_waiting(submission: Submission) -> None:
    """Uploading takes the same lock, so no scores can arrive unnoticed."""
    official = unfiltered_key(submission.test_set.track.official_metric)
    with _unrevised(submission.test_set):
        if official in uploaded_scores(submission):
            raise Outdated
        waiting = Submission.objects.filter(pk=submission.pk).pending()
        waiting.update(status=Submission.Status.WAITING, failure=None)


def _with_refusals(warnings: list[Any], refused: dict[str, InputError]) -> list[Any]:
    """The upload's own warnings, and why any metric is missing this time."""
    kept = [warning for warning in warnings if "metric" not in warning]
    return kept + [error.message.to_json() | {"metric": key} for key, error in refused.items()]


def add_slow_metrics(submission: Submission) -> None:
    """Each is stored as soon as it is known, so that none is lost with a slower one."""
    scorer, lines = scorer_of(submission.test_set), lines_of(submission)
    refused = {warning.get("metric") for warning in submission.warnings}
    wanted = [key for key in scorer.metrics if key not in {*submission.scores, *refused}]
    uploaded = uploaded_scores(submission)
    if supplied := [key for key in wanted if unfiltered_key(key) in uploaded]:
        _add(submission, scorer.statistics(lines, supplied, uploaded))
    for extra in scorer.statistics_in_turn(lines, [k for k in wanted if not METRICS[k].is_batched]):
        _add(submission, extra)


def add_computed_metrics(submission: Submission) -> None:
    """Those of models and commands. One that fails costs the entry none of the others."""
    test_set, lines = submission.test_set, lines_of(submission)
    scorer, failures = scorer_of(test_set), []
    wanted = [key for key in scorer.metrics if key not in submission.scores]
    for metric in scorer.batched(key for key in wanted if is_computed(test_set.track, key)):
        try:
            (given,) = _computed(test_set, metric, [lines])
            for key in wanted:
                if unfiltered_key(key) == metric.key:
                    _add(submission, scorer.statistics(lines, [key], given))
        except InputError as failure:
            failures.append(failure)
    if failures:
        raise failures[0]


def _add(submission: Submission, extra: Statistics) -> None:
    extra_intervals = intervals(extra, documents=texts_of(submission.test_set).documents)
    with _unrevised(submission.test_set):
        submission.refresh_from_db(fields=["scores", "intervals"])
        submission.scores |= extra.scores()
        submission.intervals |= extra_intervals
        submission.save(update_fields=["scores", "intervals"])
        statistics = (statistics_of(submission) | extra).to_bytes()
        Measurement.objects.filter(submission=submission).update(statistics=statistics)
        _fit_digits(submission.test_set, extra)


def _fit_digits(test_set: TestSet, statistics: Statistics) -> None:
    """Four decimals of a score from 0 to 1 tell as much of a reference as two of a percentage.

    The range is that of all entries' sentences, so no low-scoring entry earns more decimals.
    """
    for key in (key for key in statistics.metrics if METRICS[key].is_batched):
        largest = float(abs(statistics.sentence_scores(key)).max())
        fitting = 4 if largest < 2 else 3 if largest < 20 else 2
        test_set.refresh_from_db(fields=["digits"])
        if key not in test_set.digits or fitting < test_set.digits[key]:
            test_set.digits[key] = fitting
            test_set.save(update_fields=["digits"])


def check_pasting(submission: Submission) -> None:
    pasting = _pasting_check(scorer_of(submission.test_set)).inspect(lines_of(submission))
    with _unrevised(submission.test_set):
        submission.pasted_sentences = pasting.sentences if pasting.flagged else None
        submission.save(update_fields=["pasted_sentences"])

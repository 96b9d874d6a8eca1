import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from yakugo.messages import Message, Progress
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions import scoring
from yakugo_platform.submissions.baselines import revision_followers
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.quotas import require_room_to_retry
from yakugo_platform.tasks.changes import changing, record
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.outside import changed_records, is_computed

COMPUTED = "computed"
"""Marks the warning that a model or a command failed on an entry."""


def mark_failed(submission_id: int, reason: Message) -> None:
    unscored = Submission.objects.filter(pk=submission_id).pending()
    unscored.update(status=Submission.Status.FAILED, failure=reason.to_json())


def take_back(submission_id: int) -> None:
    """A failed upload used no quota, so it needs room to count again."""
    failed = Submission.objects.filter(pk=submission_id, status=Submission.Status.FAILED)
    if entry := failed.first():
        require_room_to_retry(entry)
    failed.update(status=Submission.Status.QUEUED, failure=None)


def describe(ids: Collection[int]) -> Iterator[Subject]:
    for entry in Submission.objects.with_context().filter(pk__in=ids):
        yield Subject(entry.pk, str(entry), entry.get_absolute_url(), entry.test_set.track.task)


@job("score", Queue.SCORING, on_failure=mark_failed, on_retry=take_back, describe=describe)
def score_submission(submission_id: int, progress: Progress) -> None:
    if submission := _unscored(submission_id):
        track = submission.test_set.track
        if is_computed(track, track.official_metric):
            score_by_model.enqueue(submission_id, party=submission.party)
        elif track.official.is_slow:
            score_slowly.enqueue(submission_id, party=submission.party)
        else:
            _score(submission)


@job("score slowly", Queue.ANALYSIS, on_failure=mark_failed, on_retry=take_back, describe=describe)
def score_slowly(submission_id: int, progress: Progress) -> None:
    """A slow official metric must not hold up the other tracks' scores."""
    if submission := _unscored(submission_id):
        track = submission.test_set.track
        if is_computed(track, track.official_metric):  # It was changed since this was queued.
            score_submission.enqueue(submission_id, party=submission.party)
        else:
            _score(submission)


@job("score by model", Queue.GPU, on_failure=mark_failed, on_retry=take_back, describe=describe)
def score_by_model(submission_id: int, progress: Progress) -> None:
    """The official metric is a model or a command."""
    if (submission := _unscored(submission_id)) and _is_up_to_date(submission.test_set.track):
        _score(submission)


def _unscored(submission_id: int) -> Submission | None:
    unscored = Submission.objects.filter(pk=submission_id).exclude(status=Submission.Status.SCORED)
    unscored.update(status=Submission.Status.RUNNING)
    return unscored.with_context().first()


def _score(submission: Submission) -> None:
    track = submission.test_set.track
    try:
        try:
            with scoring.main_scores(submission):
                analyse_submission.enqueue(submission.pk, party=submission.party)
                if any(is_computed(track, key) for key in track.metric_keys[1:]):
                    add_model_scores.enqueue(submission.pk, party=submission.party)
        except scoring.Unsupplied:
            scoring.mark_waiting(submission)
    except scoring.Outdated:
        score_submission.enqueue(submission.pk, party=submission.party)


def _scored(submission_id: int) -> Submission | None:
    scored = Submission.objects.filter(pk=submission_id, status=Submission.Status.SCORED)
    return scored.with_context().first()


@job("analyse", Queue.ANALYSIS, describe=describe)
def analyse_submission(submission_id: int, progress: Progress) -> None:
    """The slower figures, which must not hold up the official score."""
    if not (submission := _scored(submission_id)):
        return
    # After a revision, the new score queues this job again. A baseline's entry may be deleted.
    with suppress(scoring.Outdated, ObjectDoesNotExist):
        scoring.check_pasting(submission)
        scoring.add_slow_metrics(submission)


def failure_of(entry: Submission) -> dict[str, object] | None:
    """Why it has no official score, or else why it lacks that of a model or a command."""
    return entry.failure or next((each for each in entry.warnings if COMPUTED in each), None)


@transaction.atomic
def tell_failure(submission_id: int, reason: Message | None = None) -> None:
    """On the entry's page. Without a reason, it takes back the last one."""
    if entry := Submission.objects.select_for_update(no_key=True).filter(pk=submission_id).first():
        entry.warnings = [each for each in entry.warnings if COMPUTED not in each]
        entry.warnings += [reason.to_json() | {"metric": "", COMPUTED: True}] if reason else []
        entry.save(update_fields=["warnings"])


@job("add model scores", Queue.GPU, on_failure=tell_failure, describe=describe)
def add_model_scores(submission_id: int, progress: Progress) -> None:
    """By the models and commands that a track reports beside its official metric."""
    if (submission := _scored(submission_id)) and _is_up_to_date(submission.test_set.track):
        tell_failure(submission_id)
        with suppress(scoring.Outdated, ObjectDoesNotExist):
            scoring.add_computed_metrics(submission)


def _is_up_to_date(track: Track) -> bool:
    """If the operator has changed a metric, all is scored again: old and new share no table."""
    if not changed_records(track):
        return True
    with changing(track.task):
        track.refresh_from_db(fields=["metrics", "official_metric", "outside"])
        if changed := changed_records(track):
            old, track.outside = track.outside, track.outside | changed
            track.save(update_fields=["outside"])
            for test_set in track.test_sets.all():
                score_again(test_set)
            message = Message("Changed how {track} is scored.", track=track.slug)
            record(
                track.task, None, message, {key: (old.get(key), changed[key]) for key in changed}
            )
    return False


def score_again(test_set: TestSet) -> None:
    test_set.revision, test_set.digits = uuid.uuid4(), {}
    test_set.save(update_fields=["revision", "length", "digits"])
    for follow in revision_followers:
        follow(test_set)
    # An entry that once had scores may have failed only by a setting that has now changed.
    submissions = test_set.submissions.exclude(status=Submission.Status.FAILED, measurement=None)
    submissions.update(
        status=Submission.Status.QUEUED,
        failure=None,
        signature="",
        scores=None,
        intervals=None,
        mended_scores=None,
        pasted_sentences=None,
    )
    # The latest entries are the likeliest to be ranked, so they go first.
    for submission_id in submissions.order_by("-is_chosen", "-pk").values_list("pk", flat=True):
        score_submission.enqueue(submission_id, party="rescoring")

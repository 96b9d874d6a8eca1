import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist

from yakugo.messages import Message, Progress
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions import scoring
from yakugo_platform.submissions.baselines import revision_followers
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.quotas import require_room_to_retry
from yakugo_platform.tasks.models import TestSet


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
        if submission.test_set.track.official.is_slow:
            score_slowly.enqueue(submission_id, party=submission.party)
        else:
            _score(submission)


@job("score slowly", Queue.ANALYSIS, on_failure=mark_failed, on_retry=take_back, describe=describe)
def score_slowly(submission_id: int, progress: Progress) -> None:
    """A slow official metric must not hold up the other tracks' scores."""
    if submission := _unscored(submission_id):
        _score(submission)


def _unscored(submission_id: int) -> Submission | None:
    unscored = Submission.objects.filter(pk=submission_id).exclude(status=Submission.Status.SCORED)
    unscored.update(status=Submission.Status.RUNNING)
    return unscored.with_context().first()


def _score(submission: Submission) -> None:
    try:
        with scoring.main_scores(submission):
            analyse_submission.enqueue(submission.pk, party=submission.party)
    except scoring.Outdated:
        score_submission.enqueue(submission.pk, party=submission.party)


@job("analyse", Queue.ANALYSIS, describe=describe)
def analyse_submission(submission_id: int, progress: Progress) -> None:
    """The slower figures, which must not hold up the official score."""
    submission = Submission.objects.with_context().filter(pk=submission_id).first()
    if submission is None or submission.status != Submission.Status.SCORED:
        return
    # After a revision, the new score queues this job again. A baseline's entry may be deleted.
    with suppress(scoring.Outdated, ObjectDoesNotExist):
        scoring.check_pasting(submission)
        scoring.add_slow_metrics(submission)


def score_again(test_set: TestSet) -> None:
    test_set.revision = uuid.uuid4()
    test_set.save(update_fields=["revision", "length"])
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

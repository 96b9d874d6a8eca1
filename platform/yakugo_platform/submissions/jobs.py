import uuid
from contextlib import suppress

from yakugo.messages import Message, Progress
from yakugo_platform.jobs.kinds import job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions import scoring
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet


def mark_failed(submission_id: int, reason: Message) -> None:
    unscored = Submission.objects.filter(pk=submission_id).pending()
    unscored.update(status=Submission.Status.FAILED, failure=reason.to_json())


@job("score", Queue.SCORING, on_failure=mark_failed)
def score_submission(submission_id: int, progress: Progress) -> None:
    unscored = Submission.objects.filter(pk=submission_id).exclude(status=Submission.Status.SCORED)
    if not unscored.update(status=Submission.Status.RUNNING):
        return
    try:
        with scoring.main_scores(Submission.objects.with_context().get(pk=submission_id)):
            analyse_submission.enqueue(submission_id)
    except scoring.Outdated:
        score_submission.enqueue(submission_id)


@job("analyse", Queue.ANALYSIS)
def analyse_submission(submission_id: int, progress: Progress) -> None:
    """The slower figures, which must not hold up the official score."""
    submission = Submission.objects.with_context().get(pk=submission_id)
    if submission.status != Submission.Status.SCORED:
        return
    # After a revision, the new score queues this job again.
    with suppress(scoring.Outdated):
        scoring.check_pasting(submission)
        scoring.add_metrics(submission, ["ribes", "window_overlap"])
        if submission.test_set.track.reports_ter:
            scoring.add_metrics(submission, ["ter"])


def score_again(test_set: TestSet) -> None:
    test_set.revision = uuid.uuid4()
    test_set.save(update_fields=["revision", "length"])
    submissions = test_set.submissions.exclude(status=Submission.Status.FAILED)
    submissions.update(
        status=Submission.Status.QUEUED,
        signature="",
        scores=None,
        intervals=None,
        mended_scores=None,
        pasted_sentences=None,
    )
    # The latest entries are the likeliest to be ranked, so they go first.
    for submission_id in submissions.order_by("-is_chosen", "-pk").values_list("pk", flat=True):
        score_submission.enqueue(submission_id)

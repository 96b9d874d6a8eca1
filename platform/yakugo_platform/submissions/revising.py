"""Changing a test set. Every score that it touches is dropped at once, and computed again."""

import uuid

from django.db import transaction

from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError, Message
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions.jobs import score_submission
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.freezing import require_unfrozen
from yakugo_platform.tasks.log import record
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track

TEXT_FIELDS = ("sources", "references", "terms", "term_pairs")
SCORING_FIELDS = ("tokenize", "case_sensitive", "whole_words", "reports_ter")


@transaction.atomic
def set_texts(
    track: Track, phase: Phase, sentences: Sentences | Texts, actor: User | None
) -> TestSet:
    """Give a track its data for a phase, or correct the data that it has."""
    require_unfrozen(track.task)
    fields = {name: getattr(sentences, name) for name in TEXT_FIELDS}
    if fields["sources"] is None:
        raise InputError("The track {track} needs a file of sources.", track=track.slug)
    length = len(fields["sources"])
    test_sets = TestSet.objects.order_by().select_for_update(no_key=True)
    test_set, _ = test_sets.get_or_create(track=track, phase=phase, defaults={"length": length})
    if Texts.objects.filter(test_set=test_set).values(*TEXT_FIELDS).first() == fields:
        return test_set
    if length != test_set.length and test_set.submissions.exists():
        raise InputError(
            "The new data has {found} sentences, but the submissions in this phase have"
            " {expected}. Put data of another length in a new phase.",
            found=length,
            expected=test_set.length,
        )
    Texts(test_set=test_set, revised_by=actor, **fields).save()
    test_set.length = length
    _score_again(test_set)
    message = Message("Set the data of {track} in {phase}.", track=track.slug, phase=phase.slug)
    record(track.task, actor, message)
    return test_set


@transaction.atomic
def set_scoring(track: Track, actor: User | None, **settings: str | bool) -> None:
    """Change any of a track's `SCORING_FIELDS`."""
    if not Track.objects.filter(pk=track.pk).exclude(**settings).exists():
        return
    require_unfrozen(track.task)
    Track.objects.filter(pk=track.pk).update(**settings)
    track.refresh_from_db(fields=SCORING_FIELDS)
    for test_set in track.test_sets.all():
        _score_again(test_set)
    record(track.task, actor, Message("Changed how {track} is scored.", track=track.slug))


def _score_again(test_set: TestSet) -> None:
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

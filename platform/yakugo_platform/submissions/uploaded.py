"""Scores that organisers uploaded. They count while the sources and references are as they were."""

import hashlib
import json
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet

from yakugo_platform.submissions.models import Submission, UploadedScores
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.outside import is_uploaded
from yakugo_platform.tasks.texts import KEPT_TEST_SETS, texts_of


def data_digest(test_set: TestSet) -> str:
    return _data_digest(test_set, test_set.revision)


@lru_cache(maxsize=KEPT_TEST_SETS)
def _data_digest(test_set: TestSet, revision: UUID) -> str:
    texts = texts_of(test_set)
    return hashlib.sha256(json.dumps([texts.sources, texts.references]).encode()).hexdigest()


def current_uploads(test_set: TestSet) -> QuerySet[UploadedScores]:
    return UploadedScores.objects.filter(submission__test_set=test_set, data=data_digest(test_set))


def uploaded_scores(submission: Submission) -> dict[str, list[float]]:
    """By metric."""
    track = submission.test_set.track
    if not (keys := [key for key in track.outside if is_uploaded(track, key)]):
        return {}
    uploads = current_uploads(submission.test_set).filter(submission=submission, metric__in=keys)
    return dict(uploads.values_list("metric", "scores"))

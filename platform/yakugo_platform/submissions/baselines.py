"""A baseline belongs to its data: its entry goes when the data does, and it may run again."""

from collections.abc import Callable

from django.db.models import Model, ProtectedError
from django.utils import timezone

from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Phase, Task, TestSet, Track

_OWNERS: dict[type[Model], str] = {
    TestSet: "test_set",
    Track: "test_set__track",
    Phase: "test_set__phase",
    Task: "test_set__track__task",
}

revision_followers: list[Callable[[TestSet], None]] = []
"""Called when a test set's texts or rule have changed, before its entries are scored again."""


def discard(entry: Submission) -> None:
    """One that a campaign rates is kept for it, but leaves the leaderboard."""
    try:
        entry.delete()
    except ProtectedError:
        Submission.objects.filter(pk=entry.pk, withdrawn_at=None).update(
            withdrawn_at=timezone.now()
        )


def discard_baselines(owner: Model) -> None:
    """Those of a task, track, phase or test set, in the transaction that needs them gone."""
    entries = Submission.objects.filter(baseline__isnull=False, **{_OWNERS[type(owner)]: owner})
    for entry in entries:
        discard(entry)

"""A baseline belongs to its data: its entry goes when the data does, and it may run again."""

from collections.abc import Callable

from django.db.models import Model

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


def discard_baselines(owner: Model) -> None:
    """Those of a task, track, phase or test set. A campaign keeps its own copy of what it rates."""
    Submission.objects.filter(baseline__isnull=False, **{_OWNERS[type(owner)]: owner}).delete()

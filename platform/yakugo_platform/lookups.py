"""From the parts of an address to the rows that they name, for pages and the API alike."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_noop

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions.allowance import Allowance
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.downloads import data_file
from yakugo_platform.tasks.models import Task, TestSet


def find_viewer(user: User | AnonymousUser, task: str) -> Viewer:
    return Viewer(user, get_object_or_404(Task, slug=task))


def list_test_sets(task: Task) -> list[TestSet]:
    """A task's test sets, by phase and then by track."""
    return list(TestSet.objects.filter(track__task=task).select_related("track__task", "phase"))


def find_test_set(task: Task, track: str, phase: str | None = None) -> TestSet:
    """The track's test set in the named phase, or else in the current one."""
    return named_or_current(_test_sets_of(task, track), phase)


def _test_sets_of(task: Task, track: str) -> list[TestSet]:
    return [each for each in list_test_sets(task) if each.track.slug == track]


def named_or_current(test_sets: list[TestSet], phase: str | None) -> TestSet:
    found = [each for each in test_sets if phase in (None, "", each.phase.slug)]
    if not found:
        raise Http404
    running = [test_set for test_set in found if test_set.phase.is_open]
    opened = [test_set for test_set in found if test_set.phase.has_opened]
    return (running or opened or found[:1])[-1]


class SeveralPhasesOpen(InputError):
    """An upload names no phase, and could be meant for more than one."""


def find_upload_target(
    viewer: Viewer, track: str, phase: str | None, now: datetime | None = None
) -> TestSet:
    """The track's test set in the named phase, or else in the only one that is open to the team."""
    test_sets = _test_sets_of(viewer.task, track)
    if phase or len(test_sets) < 2:
        return named_or_current(test_sets, phase)
    return upload_targets(viewer, test_sets, phase, now)[0].test_set


def upload_targets(
    viewer: Viewer, test_sets: Sequence[TestSet], phase: str | None, now: datetime | None
) -> list[Allowance]:
    """Where an upload goes in each of the tracks, with the same few queries for any number."""
    named = [each for each in test_sets if phase in (None, "", each.phase.slug)]
    by_track: dict[int, dict[TestSet, Allowance]] = {}
    for each in viewer.allowances(named, now):
        by_track.setdefault(each.test_set.track_id, {})[each.test_set] = each
    targets = []
    for _, allowances in sorted(by_track.items()):
        phases = [each.phase.slug for each in allowances.values() if each.is_open]
        if len(phases) > 1:
            raise SeveralPhasesOpen(
                gettext_noop(
                    "Several phases are open to your team: {phases}. Name one with --phase, or in"
                    " the API with ?phase=."
                ),
                phases=", ".join(phases),
            )
        targets.append(allowances[named_or_current(list(allowances), next(iter(phases), None))])
    return targets


def find_data(viewer: Viewer, test_set: TestSet, name: str) -> str:
    if not viewer.may_read_all(test_set.phase):
        viewer.require_entrant(test_set)
    if name not in viewer.data_names(test_set):
        raise Http404
    return data_file(test_set, name)


def find_submission(user: User | AnonymousUser, submission_id: int) -> tuple[Viewer, Submission]:
    """A submission that this person may see. Any other is as if it did not exist."""
    submission = get_object_or_404(Submission.objects.with_context(), pk=submission_id)
    viewer = Viewer(user, submission.test_set.track.task)
    if not viewer.may_see(submission):
        raise Http404
    return viewer, submission


def find_output(user: User | AnonymousUser, submission_id: int) -> Submission:
    viewer, submission = find_submission(user, submission_id)
    if not (viewer.owns(submission) or viewer.may_read_output(submission)):
        raise Http404
    return submission

"""The steps of running a task, and how far one has come."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from yakugo_platform.submissions.allowance import running_extensions
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.models import Team


class Step(NamedTuple):
    title: str
    help: str
    page: str
    is_done: bool


def steps_of(task: Task) -> list[Step]:
    statuses = set(task.teams.values_list("status", flat=True))
    has_tracks = task.tracks.exists()
    has_entries = Submission.objects.filter(team__task=task).exists()
    is_frozen = task.frozen_at is not None
    phases = task.phases.exclude(test_sets=None)
    has_ended = all(phase.has_closed for phase in phases) and not running_extensions(task).exists()
    return [
        Step(
            _("Describe the task"),
            _("Its description, rules and data licence make up the public page."),
            "organising:home_edit",
            bool(task.description),
        ),
        Step(
            _("Set the phases"),
            _("Times, quotas, and who sees the leaderboard. Until then, there is no deadline."),
            "organising:phases",
            is_frozen or task.phases.exclude(closes=None).exists(),
        ),
        Step(
            _("Add tracks and their data"),
            _("Sources, references and terms for each language pair."),
            "organising:tracks",
            has_tracks and not task.tracks.filter(test_sets=None).exists(),
        ),
        Step(
            _("Approve teams"),
            _("Put the public page in your call for participation. Teams register there."),
            "organising:teams",
            Team.Status.APPROVED in statuses and Team.Status.PENDING not in statuses,
        ),
        Step(
            _("Follow the entries"),
            _("They are scored as they arrive. Those with pasted terms are flagged."),
            "submissions:list",
            is_frozen or (has_entries and has_ended),
        ),
        Step(
            _("Freeze and release the results"),
            _("After any human evaluation, download the archive with its tables and plots."),
            "release:index",
            is_frozen,
        ),
    ]

"""A human ranking as one viewer may see it. Pages, plots and downloads all use this."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext

from yakugo_platform.access import Viewer
from yakugo_platform.human.models import REFERENCE, Evaluation
from yakugo_platform.human.rankings.stored import Stored, thaw
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Task

if TYPE_CHECKING:
    from yakugo.ratings.results import Ranking


@dataclass(frozen=True)
class RatedSystem:
    name: str
    """As the ratings have it. Show `label` instead."""
    label: str
    figures: Stored
    entry: Submission | None
    is_reference: bool
    is_open: bool = False
    """Whether the viewer may know which entry it is."""
    is_own: bool = False


@dataclass(frozen=True)
class Standings:
    evaluation: Evaluation
    figures: Stored
    systems: list[RatedSystem]

    def ranking(self) -> "Ranking":
        return thaw(self.figures, {system.name: system.label for system in self.systems})


def evaluations_of(task: Task) -> QuerySet[Evaluation]:
    evaluations = Evaluation.objects.filter(test_set__track__task=task).defer("annotators")
    return evaluations.select_related("test_set__track__task", "test_set__phase", "campaign")


def may_see(viewer: Viewer, evaluation: Evaluation) -> bool:
    is_listed = evaluation.published_at and viewer.may_see_leaderboard(evaluation.test_set.phase)
    return viewer.is_organiser or bool(is_listed)


def visible_evaluations(viewer: Viewer) -> list[Evaluation]:
    return [each for each in evaluations_of(viewer.task) if may_see(viewer, each)]


def standings_of(viewer: Viewer, evaluations: list[Evaluation]) -> list[Standings]:
    """Organisers get the latest rankings, and others the published ones."""
    ranked = [
        (evaluation, figures)
        for evaluation in evaluations
        if may_see(viewer, evaluation)
        and (figures := evaluation.ranking if viewer.is_organiser else evaluation.published)
    ]
    ids = [pk for _, figures in ranked for pk in figures["matches"].values() if isinstance(pk, int)]
    entries = Submission.objects.with_context().in_bulk(ids)
    return [
        Standings(evaluation, figures, _systems(viewer, evaluation, figures, entries))
        for evaluation, figures in ranked
    ]


def _systems(
    viewer: Viewer, evaluation: Evaluation, figures: Stored, entries: dict[int, Submission]
) -> list[RatedSystem]:
    shows_names = viewer.may_see_names(evaluation.test_set.phase)
    systems: dict[str, RatedSystem] = {}
    for place, row in enumerate(figures["systems"], 1):
        name = row["name"]
        match = figures["matches"].get(name)
        entry = entries.get(match)
        is_own = entry is not None and viewer.owns(entry)
        is_retired = entry is not None and bool(entry.withdrawn_at or entry.disqualification)
        is_open = viewer.is_organiser or is_own or (shows_names and not is_retired)
        if match == REFERENCE:
            label = name if shows_names else gettext("Reference")
        elif is_open or (entry and entry.team is None):
            label = str(entry) if entry else name
        else:
            label = gettext("Anonymous {place}").format(place=place)
        while label in systems:
            label = f"{label} ({place})"
        systems[label] = RatedSystem(name, label, row, entry, match == REFERENCE, is_open, is_own)
    return list(systems.values())

"""A human ranking as one viewer may see it. Pages, plots and downloads all use this."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext

from yakugo.ratings.methods import Method
from yakugo.ratings.scale import Scale
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import REFERENCE, Evaluation
from yakugo_platform.human.rankings.stored import Stored, human_score, thaw
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Task
from yakugo_platform.web.caveats import told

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
    scores: dict[str, float] | None = None
    """Its entry's automatic scores, with the decimals that the viewer may know."""
    human: float = 0
    """See `stored.human_score`."""


@dataclass(frozen=True)
class Standings:
    evaluation: Evaluation
    figures: Stored
    systems: list[RatedSystem]

    @property
    def scale(self) -> Scale:
        return Scale(**self.figures["scale"])

    @property
    def is_raw(self) -> bool:
        """Whether systems are ranked by their scores as given, rather than by z."""
        return Method(self.figures["method"]).is_raw

    @property
    def is_mean(self) -> bool:
        """Whether a system's score is its plain mean, which so needs no column of its own."""
        return bool(self.figures["method"] == Method.mean)

    @property
    def caveats(self) -> list[str]:
        return caveats_of([self.evaluation])

    def labelled(self, key: str) -> list[Stored]:
        """The rows under a key of the figures, best system first, named as the viewer may know."""
        labels = {None: None} | {system.name: system.label for system in self.systems}
        order = {name: place for place, name in enumerate(labels)}
        rows = sorted(self.figures.get(key, []), key=lambda row: order[row["system"]])
        return [row | {"system": labels[row["system"]]} for row in rows]

    def ranking(self) -> "Ranking":
        return thaw(self.figures, {system.name: system.label for system in self.systems})


def evaluations_of(task: Task) -> QuerySet[Evaluation]:
    evaluations = Evaluation.objects.filter(test_set__track__task=task)
    return evaluations.defer("annotators", "evidence").select_related(
        "test_set__track__task", "test_set__phase", "campaign"
    )


def caveats_of(evaluations: Iterable[Evaluation]) -> list[str]:
    """Each must be `as_shown`."""
    return told(c for each in evaluations for c in (each.ranking or {}).get("caveats", []))


def may_see(viewer: Viewer, evaluation: Evaluation) -> bool:
    is_listed = evaluation.published_at and viewer.may_see_leaderboard(evaluation.test_set.phase)
    return viewer.is_organiser or bool(is_listed)


def as_shown(viewer: Viewer, evaluation: Evaluation) -> Evaluation:
    """Organisers get it as it is now, and others as it was published."""
    if viewer.is_organiser:
        return evaluation
    shown, published = copy(evaluation), evaluation.published
    shown.ranking, shown.name, shown.method = published, published["name"], published["method"]
    return shown


def visible_evaluations(viewer: Viewer) -> list[Evaluation]:
    return _visible(viewer, evaluations_of(viewer.task))


def _visible(viewer: Viewer, evaluations: Iterable[Evaluation]) -> list[Evaluation]:
    return [as_shown(viewer, each) for each in evaluations if may_see(viewer, each)]


def standings_of(viewer: Viewer, evaluations: list[Evaluation]) -> list[Standings]:
    ranked = [(each, each.ranking) for each in _visible(viewer, evaluations) if each.ranking]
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
        exact = entry.scores if entry and entry.is_valid else None
        scores = viewer.rounded_scores(evaluation.test_set, exact)
        systems[label] = RatedSystem(
            name,
            label,
            row,
            entry,
            match == REFERENCE,
            is_open,
            is_own,
            scores,
            human_score(figures, row),
        )
    return list(systems.values())

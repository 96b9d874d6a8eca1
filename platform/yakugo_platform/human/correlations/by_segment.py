"""A ranking's correlations by segment, from its ratings and its entries' stored statistics.

They are kept as a `Correlation`, under a digest of the ranking and of the entries' scores, and are
only computed while the ranking holds just the ratings that there are. So those of a published
ranking never hold a later rating.
"""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from yakugo.ratings.methods import Method
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations.samples import HUMAN_SCORES, Sample
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import sources
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.stored import Stored, digest
from yakugo_platform.human.rankings.visible import evaluations_of
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.stored import statistics_by_id
from yakugo_platform.tasks.models import Task
from yakugo_platform.tasks.texts import texts_of

if TYPE_CHECKING:
    from yakugo.correlation.segments import RatedSegments

METHOD = 1
"""Raised when the same scores would give other figures, so that stored ones go unused."""


class Track(NamedTuple):
    name: str
    parts: list[Stored]
    """The whole track's agreement, then each domain's, as the viewer may know them."""
    is_known: bool
    decimals: int


def of_sample(viewer: Viewer, sample: Sample, ask: Callable[[Evaluation], object]) -> list[Track]:
    """`ask` is called with each evaluation whose figures are missing and can be computed."""
    tracks = []
    for standings in sample.rankings:
        shown, phase = standings.evaluation, standings.evaluation.test_set.phase
        key = _keys(shown, standings.figures)[sample.human]
        stored = viewer.task.correlations.filter(digest=key).values_list("result", flat=True)
        if (result := stored.first()) is None:
            latest = evaluations_of(viewer.task).get(pk=shown.pk)
            if _current_keys(latest).get(sample.human) == key:
                ask(latest)
                result = stored.first()
        name = sample.track_of(shown)
        # Figures over a few segments would tell of single sentences' scores.
        parts = [
            viewer.rounded(phase, part) | {"track": name}
            for part in (result["parts"] if result else ())
            if viewer.may_read_references(phase) or not part["too_few"]
        ]
        tracks.append(Track(name, parts, result is not None, viewer.decimals(phase, 3)))
    return tracks


def compute(evaluation: Evaluation) -> None:
    from yakugo.correlation.by_segment import agreements

    keys, correlations = _current_keys(evaluation), evaluation.task.correlations
    missing = [human for human, key in keys.items() if not correlations.filter(digest=key).exists()]
    found = translations(evaluation, missing) if missing else {}
    # A rating or a score may have changed while they were read.
    latest = evaluations_of(evaluation.task).filter(pk=evaluation.pk).first()
    for human in missing if latest and _current_keys(latest) == keys else ():
        parts = list(map(asdict, agreements(found[human]))) if found else []
        correlations.get_or_create(digest=keys[human], defaults={"result": {"parts": parts}})


def translations(evaluation: Evaluation, humans: Iterable[str]) -> dict[str, "RatedSegments"]:
    """For each of these human scores. Empty if no rated system is a scored entry."""
    from yakugo.correlation.from_ratings import rated_segments

    entries = _entries(evaluation, evaluation.ranking)
    by_id = dict(statistics_by_id(evaluation.test_set, [entry.pk for entry in entries.values()]))
    statistics = {name: by_id[entry.pk] for name, entry in entries.items() if entry.pk in by_id}
    if not statistics:
        return {}
    ratings = sources.ratings_of(evaluation)
    excluded = [annotator["name"] for annotator in evaluation.annotators if annotator["excluded"]]
    counted, lines = ratings.take(~ratings.annotator.among(excluded)), segment_lines(evaluation)
    documents, methods = texts_of(evaluation.test_set).documents, {"z": Method(evaluation.method)}
    return {
        human: rated_segments(counted, lines, statistics, documents, z_by=methods.get(human))
        for human in humans
    }


def keys_in_use(task: Task) -> list[str]:
    return [
        key
        for each in evaluations_of(task)
        for figures in filter(None, (each.ranking, each.published))
        for key in _keys(each, figures).values()
    ]


def _current_keys(evaluation: Evaluation) -> dict[str, str]:
    """None while there are ratings that the ranking does not hold."""
    return _keys(evaluation, evaluation.ranking) if sources.is_current(evaluation) else {}


def _keys(evaluation: Evaluation, figures: Stored) -> dict[str, str]:
    """One for each human score."""
    entries = {name: (e.pk, e.scores) for name, e in _entries(evaluation, figures).items()}
    lines = evaluation.has_lines, evaluation.first_line, evaluation.test_set.revision
    basis = digest([METHOD, evaluation.pk, figures["method"], figures["systems"], entries, lines])
    return {human: digest([basis, human]) for human in HUMAN_SCORES}


def _entries(evaluation: Evaluation, figures: Stored) -> dict[str, Submission]:
    """By the ratings' names for them."""
    from yakugo.correlation.correlate import is_reference_name

    ids = {name: pk for name, pk in sorted(figures["matches"].items()) if isinstance(pk, int)}
    found = evaluation.test_set.submissions.valid().select_related("team").in_bulk(ids.values())
    entries = {name: found[pk] for name, pk in ids.items() if pk in found}
    return {name: entry for name, entry in entries.items() if not is_reference_name(str(entry))}

"""Error review: a system's lowest-rated sentences, and the causes that organisers give them."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Count

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Evaluation, Tag
from yakugo_platform.human.rankings.matching import line_of
from yakugo_platform.human.rankings.visible import RatedSystem
from yakugo_platform.participating.report import sentence_cards
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of


class RatedSentence(NamedTuple):
    segment: str
    mean: float
    ratings: int


def rated_sentences(evaluation: Evaluation, system: str) -> list[RatedSentence]:
    """The lowest rated first."""
    rows = evaluation.sentence_scores.filter(system=system).values_list("rows", flat=True).first()
    return list(map(RatedSentence._make, rows or []))


def causes_of(evaluation: Evaluation, system: str) -> dict[str, str]:
    return dict(evaluation.tags.filter(system=system).values_list("segment", "cause"))


def cards(
    evaluation: Evaluation, system: RatedSystem, sentences: list[RatedSentence]
) -> list[dict[str, Any] | None]:
    """Each sentence's texts, or None where its line is unknown. An output may be unknown too."""
    test_set = evaluation.test_set
    outputs = lines_of(system.entry) if system.entry else texts_of(test_set).references[0]
    lines = [line_of(s.segment, evaluation.first_line, test_set.length) for s in sentences]
    indexes = [line - 1 for line in lines if line]
    found = {card["number"]: card for card in sentence_cards(test_set, outputs, indexes, True)}
    return [found.get(line) for line in lines]


def set_cause(
    viewer: Viewer, evaluation: Evaluation, system: str, segment: str, cause: str
) -> RatedSentence:
    """An empty cause removes the tag. Tags are notes rather than results, so they never freeze."""
    viewer.require_organiser()
    if cause and cause not in Tag.Cause.values:
        raise InputError("Choose one of the listed causes.")
    sentence = next((s for s in rated_sentences(evaluation, system) if s.segment == segment), None)
    if sentence is None:
        raise InputError("This system has no rating for that sentence.")
    if cause:
        fields = {"cause": cause, "tagged_by": viewer.account}
        evaluation.tags.update_or_create(system=system, segment=segment, defaults=fields)
    else:
        evaluation.tags.filter(system=system, segment=segment).delete()
    return sentence


def cause_counts(evaluation: Evaluation) -> dict[str, Counter[str]]:
    """For each system's name, how many sentences have each cause."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    grouped = evaluation.tags.values_list("system", "cause").annotate(Count("pk"))
    for system, cause, count in grouped:
        counts[system][cause] = count
    return counts


def lines_missing_a_term(test_set: TestSet) -> list[int]:
    """The lines, from 1, that some review has tagged "term missing from the list"."""
    tags = Tag.objects.filter(evaluation__test_set=test_set, cause=Tag.Cause.MISSING_TERM)
    numbered = tags.values_list("segment", "evaluation__first_line")
    lines = {line_of(segment, first, test_set.length) for segment, first in numbered}
    return sorted(line for line in lines if line)

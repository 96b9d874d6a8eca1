"""Error review: a system's lowest-rated sentences, and the causes that organisers give them."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Count

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Evaluation, Tag
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.rated_texts import rated_texts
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
    """The worst rated first."""
    rows = evaluation.sentence_scores.filter(system=system).values_list("rows", flat=True).first()
    return list(map(RatedSentence._make, rows or []))


def rated_sentence(evaluation: Evaluation, system: str, segment: str) -> RatedSentence:
    for sentence in rated_sentences(evaluation, system):
        if sentence.segment == segment:
            return sentence
    raise InputError("This system has no rating for that sentence.")


def causes_of(evaluation: Evaluation, system: str) -> dict[str, str]:
    return dict(evaluation.tags.filter(system=system).values_list("segment", "cause"))


def cards(
    evaluation: Evaluation, system: RatedSystem, lines: list[int | None]
) -> list[dict[str, Any] | None]:
    """Each line's texts as they were rated, and any corrections since. An output may be unknown."""
    test_set, rated = evaluation.test_set, rated_texts(evaluation)
    now = texts_of(test_set)
    outputs = lines_of(system.entry) if system.entry else rated.references
    indexes = [line - 1 for line in lines if line and line <= len(rated.sources)]
    listed = sentence_cards(test_set, outputs, now.terms, indexes, with_references=True)
    found = {card["number"]: card for card in listed}
    for line, card in found.items():
        for key, then, present in (
            ("source", rated.sources, now.sources),
            ("reference", rated.references, now.references[0]),
        ):
            card[key] = then[line - 1]
            if present[line - 1] != card[key]:
                card[f"new_{key}"] = present[line - 1]
    return [found.get(line) for line in lines]


def set_cause(
    viewer: Viewer,
    evaluation: Evaluation,
    system: str,
    segment: str,
    cause: str,
    shown: str | None = None,
) -> bool:
    """An empty cause removes the tag. Tags are notes rather than results, so they never freeze.

    `shown` is the cause on the page that asks. If somebody has changed it since, theirs stays,
    and this returns False.
    """
    with viewer.organising(even_if_frozen=True):
        if cause and cause not in Tag.Cause.values:
            raise InputError("Choose one of the listed causes.")
        rated_sentence(evaluation, system, segment)
        tags = evaluation.tags.filter(system=system, segment=segment)
        present = tags.values_list("cause", flat=True).first() or ""
        if present == cause or shown not in (None, present):
            return present == cause
        if cause:
            fields = {"cause": cause, "tagged_by": viewer.account}
            evaluation.tags.update_or_create(system=system, segment=segment, defaults=fields)
        else:
            tags.delete()
        return True


def cause_counts(evaluation: Evaluation) -> dict[str, Counter[str]]:
    """For each system's name, how many sentences have each cause."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    grouped = evaluation.tags.values_list("system", "cause").annotate(Count("pk"))
    for system, cause, count in grouped:
        counts[system][cause] = count
    return counts


def lines_missing_a_term(test_set: TestSet) -> list[int]:
    return lines_tagged(test_set, Tag.Cause.MISSING_TERM)


def lines_tagged(test_set: TestSet, cause: Tag.Cause) -> list[int]:
    """The lines, from 1, that some review has tagged with this cause."""
    tags = Tag.objects.filter(evaluation__test_set=test_set, cause=cause)
    tagged = list(tags.values_list("evaluation", "segment"))
    reviewed = test_set.evaluations.filter(pk__in={pk for pk, _ in tagged})
    lines = {each.pk: segment_lines(each) for each in reviewed.defer("annotators", "ranking")}
    return sorted({line for pk, segment in tagged if (line := lines[pk].get(segment))})

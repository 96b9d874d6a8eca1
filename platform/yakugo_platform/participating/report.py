"""What a submission's page says about it."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.diagnosis.failures import Diagnosis, Miss, find_misses, marked
from yakugo.formats.contents import NO_TERMS
from yakugo.formats.given_terms import terms_are_secret
from yakugo.terms import shown
from yakugo_platform.access import Viewer
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.reproducing import score_command
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms, texts_of
from yakugo_platform.web.filters import interval
from yakugo_platform.web.metrics import metric_columns

CAUSE_NAMES = {
    "escapes": _("escapes"),
    "width": _("character width"),
    "case": _("letter case"),
    "quotes": _("quotation marks"),
    "hyphens": _("hyphens"),
    "spaces": _("spaces"),
    "inflection": _("inflection"),
}
Lists = list[list[str]]


def figures(viewer: Viewer, submission: Submission) -> list[dict[str, Any]]:
    """Its scores so far, the official one first. Ask only if the viewer may see them."""
    return [
        {
            "key": column.key,
            "title": column.title,
            "value": column.show(submission.scores),
            "interval": interval(submission.intervals.get(column.key), column.digits or 0),
        }
        for column in metric_columns(viewer, submission.test_set)
        if column.key in submission.scores
    ]


def official_figure(viewer: Viewer, submission: Submission, mended: bool = False) -> dict[str, str]:
    """Its value is empty while it is unknown, or not for this viewer."""
    official = metric_columns(viewer, submission.test_set)[0]
    scores = viewer.mended_scores_of(submission) if mended else submission.scores
    value = official.show(scores) if scores and viewer.may_see_scores(submission) else ""
    return {"title": official.title, "value": value}


def local_command(viewer: Viewer, test_set: TestSet) -> str | None:
    """For one who may download all that scoring needs."""
    has_files = viewer.may_read_references(test_set.phase) and viewer.may_read_sources(test_set)
    return score_command(test_set, "output.txt") if has_files else None


def diagnose(test_set: TestSet, lines: list[str], terms: Lists | None = None) -> Diagnosis:
    """By the terms that teams are given, unless these are named."""
    return Diagnosis(lines, terms or given_terms(test_set).lists, test_set.track.rule)


def kind_of_given_terms(test_set: TestSet) -> str:
    """`scored` if they are the scored terms. Else `other`, `glossary` or `none`."""
    texts = texts_of(test_set)
    if not terms_are_secret(texts):
        return "scored"
    if test_set.track.condition == NO_TERMS:
        return "none"
    return "other" if texts.given else "glossary"


def named_causes(diagnosis: Diagnosis) -> list[tuple[object, int]]:
    return [(CAUSE_NAMES[cause], count) for cause, count in diagnosis.causes().items()]


def named_misses(misses: Iterable[Miss]) -> list[tuple[str, list[object] | None]]:
    return [
        (shown(term), [CAUSE_NAMES[cause] for cause in near.causes] if near else None)
        for term, near in misses
    ]


def sentence_cards(
    test_set: TestSet, lines: list[str], lists: Lists, indexes: Iterable[int], with_references: bool
) -> list[dict[str, Any]]:
    """Sentences for `submissions/sentence.html`, with their terms marked."""
    texts, rule = texts_of(test_set), test_set.track.rule

    def card(index: int) -> dict[str, Any]:
        line, terms = lines[index], lists[index]
        misses = find_misses(terms, line, rule)
        missing = {miss.term for miss in misses}
        return {
            "number": index + 1,
            "source": texts.sources[index],
            "reference": texts.references[0][index] if with_references else None,
            "output": marked(line, terms, rule),
            "met": [shown(term) for term in dict.fromkeys(terms) if term not in missing],
            "misses": named_misses(misses),
        }

    return [card(index) for index in indexes]

"""What a submission's page says about it."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.diagnosis.failures import Diagnosis, find_misses, marked
from yakugo_platform.access import Viewer
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.filters import interval
from yakugo_platform.web.metrics import metric_columns

CAUSE_NAMES = {
    "escapes": _("escapes"),
    "width": _("character width"),
    "case": _("letter case"),
    "quotes": _("quotation marks"),
    "hyphens": _("hyphens"),
    "spaces": _("spaces"),
}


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
    scores = submission.mended_scores if mended else submission.scores
    is_shown = scores and viewer.may_see_scores(submission)
    return {"title": official.title, "value": official.show(scores) if is_shown else ""}


def diagnose(test_set: TestSet, lines: list[str]) -> Diagnosis:
    return Diagnosis(lines, texts_of(test_set).terms, test_set.track.rule)


def named_causes(diagnosis: Diagnosis) -> list[tuple[object, int]]:
    return [(CAUSE_NAMES[cause], count) for cause, count in diagnosis.causes().items()]


def sentence_cards(
    test_set: TestSet, lines: list[str], indexes: Iterable[int], with_references: bool = False
) -> list[dict[str, Any]]:
    """Sentences for `submissions/sentence.html`, with their terms marked."""
    texts, rule = texts_of(test_set), test_set.track.rule

    def card(index: int) -> dict[str, Any]:
        line, terms = lines[index], texts.terms[index]
        misses = find_misses(terms, line, rule)
        missing = {miss.term for miss in misses}
        return {
            "number": index + 1,
            "source": texts.sources[index],
            "reference": texts.references[0][index] if with_references else None,
            "output": marked(line, terms, rule),
            "met": [term for term in dict.fromkeys(terms) if term not in missing],
            "misses": [
                (term, [CAUSE_NAMES[cause] for cause in near.causes] if near else None)
                for term, near in misses
            ],
        }

    return [card(index) for index in indexes]

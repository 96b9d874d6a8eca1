"""What a submission's page says about it."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.diagnosis.failures import Diagnosis, find_misses, marked
from yakugo.metrics.catalog import METRICS
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.filters import interval
from yakugo_platform.web.metrics import METRIC_TITLES

CAUSE_NAMES = {
    "escapes": _("escapes"),
    "width": _("character width"),
    "case": _("letter case"),
    "quotes": _("quotation marks"),
    "hyphens": _("hyphens"),
    "spaces": _("spaces"),
}


def figures(submission: Submission) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "title": METRIC_TITLES[key],
            "value": f"{submission.scores[key]:.{metric.digits}f}",
            "interval": interval(submission.intervals[key], metric.digits),
        }
        for key, metric in METRICS.items()
        if key in submission.scores
    ]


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

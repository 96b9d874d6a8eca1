"""The figures in tables, in the reader's language and with the decimals that they may see."""

from django.utils.translation import gettext

from yakugo.metrics.catalog import METRICS
from yakugo.metrics.outside import Outside
from yakugo.tables import Column
from yakugo_platform.access import Viewer
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

LONG_SENTENCE = 300
"""Characters."""


def metric_title(key: str) -> str:
    metric = METRICS[key]
    return metric.title if isinstance(metric, Outside) else gettext(metric.title)


def metric_columns(viewer: Viewer, test_set: TestSet) -> list[Column]:
    """The track's metrics, the official one first."""
    keys = test_set.track.metric_keys
    return [Column(key, metric_title(key), metric_digits(viewer, test_set, key)) for key in keys]


def metric_digits(viewer: Viewer, test_set: TestSet, key: str) -> int:
    return test_set.digits.get(key) or viewer.decimals(test_set.phase, METRICS[key].digits)


def segments_per_page(test_set: TestSet, sentences: int) -> int:
    """As many segments as hold the text of so many sentences: a segment may be a whole report."""
    sample = texts_of(test_set).sources[:: test_set.length // 100 + 1]
    mean = sum(map(len, sample)) // len(sample)
    return max(1, sentences * LONG_SENTENCE // max(mean, LONG_SENTENCE))

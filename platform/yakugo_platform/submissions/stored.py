"""Reading back what is kept of a submission."""

from collections.abc import Iterable, Iterator

import numpy as np

from yakugo.metrics.significance import Bootstrap
from yakugo.metrics.statistics import Statistics
from yakugo_platform.submissions.models import Measurement, Submission, Upload
from yakugo_platform.tasks.models import TestSet

RESAMPLE_TYPE = np.dtype("<f8")


def lines_of(submission: Submission) -> list[str]:
    return Upload.objects.only("text").get(submission=submission).lines


def statistics_of(submission: Submission) -> Statistics:
    measurement = Measurement.objects.only("statistics").get(submission=submission)
    return Statistics.from_bytes(measurement.statistics)


def statistics_by_id(test_set: TestSet, ids: Iterable[int]) -> Iterator[tuple[int, Statistics]]:
    """Of those entries that are still scored on this revision of the test set."""
    entries = test_set.submissions.valid().filter(pk__in=ids, test_set__revision=test_set.revision)
    for pk, stored in entries.values_list("pk", "measurement__statistics"):
        yield pk, Statistics.from_bytes(stored)


def official_bootstrap(scores: dict[int, float], metric: str) -> Bootstrap:
    """The paired tests between submissions, given as their official scores by id."""
    measurements = Measurement.objects.filter(pk__in=scores)
    stored = dict(measurements.values_list("pk", "resamples"))
    samples = [np.frombuffer(stored[pk], RESAMPLE_TYPE) for pk in scores]
    return Bootstrap.from_samples(
        {metric: np.array(list(scores.values()))}, {metric: np.array(samples)}
    )

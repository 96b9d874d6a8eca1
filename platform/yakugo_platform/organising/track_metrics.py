"""How far a test set's entries have come with its outside and learned metrics."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext

from yakugo.messages import InputError, Message
from yakugo.metrics.catalog import METRICS, unfiltered_key
from yakugo.metrics.metric import Metric
from yakugo.tables import Column
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.jobs.models import Job
from yakugo_platform.submissions import jobs
from yakugo_platform.submissions.models import Submission, UploadedScores
from yakugo_platform.submissions.uploaded import data_digest
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.outside import (
    batched_keys,
    changed_records,
    is_computed,
    is_uploaded,
    offered_metrics,
)

_KINDS = (jobs.score_submission, jobs.score_slowly, jobs.score_by_model)
_KINDS_AFTER = (jobs.analyse_submission, jobs.add_model_scores)


class Cell(NamedTuple):
    text: str
    tone: str = ""
    """A badge's, for all but a score."""


class Standing(NamedTuple):
    entry: Submission
    cells: list[Cell]
    failure: dict[str, object] | None


def counted_entries(test_set: TestSet) -> QuerySet[Submission]:
    entries = test_set.submissions.filter(withdrawn_at=None, disqualification="")
    return entries.select_related("team").order_by("-pk")


def shown_metrics(track: Track) -> list[Metric]:
    """Also the uploaded ones that the track no longer reports, so that they can be deleted."""
    keys = [*batched_keys(track), *(key for key in track.outside if is_uploaded(track, key))]
    return [METRICS[key] for key in dict.fromkeys(keys)]


def notices(track: Track) -> list[Message]:
    """What the operator has done that bears on this track."""
    try:
        offered, changed = offered_metrics(track), changed_records(track)
    except InputError as error:
        return [error.message]
    gone = [key for key in batched_keys(track) if is_computed(track, key) and key not in offered]
    return [
        Message(
            "The site's operator no longer offers {metric}. Its scores stay, but new sentences get"
            " none.",
            metric=METRICS[key].title,
        )
        for key in gone
    ] + [
        Message(
            "The site's operator has changed {metric}. All entries are scored again with the next"
            " one, or when you press “Try again”.",
            metric=METRICS[key].title,
        )
        for key in changed
    ]


def at_work(test_set: TestSet) -> set[int]:
    """The entries that have a job queued or running."""
    kinds = [kind.name for kind in (*_KINDS, *_KINDS_AFTER)]
    active = Job.objects.filter(kind__in=kinds, status__in=Job.ACTIVE)
    found = active.filter(subject_id__in=test_set.submissions.values("pk"))
    return set(found.values_list("subject_id", flat=True))


def standings(test_set: TestSet, entries: list[Submission], busy: set[int]) -> list[Standing]:
    track, metrics = test_set.track, shown_metrics(test_set.track)
    uploads = UploadedScores.objects.filter(submission__in=entries)
    digests = {
        (pk, key): data for pk, key, data in uploads.values_list("submission", "metric", "data")
    }
    reported = {
        unfiltered_key(key): key for key in sorted(track.metric_keys, key=len, reverse=True)
    }

    def cell(entry: Submission, metric: Metric) -> Cell:
        key = reported.get(metric.key, metric.key)
        if score := Column(key, "", test_set.digits.get(key, 2)).show(entry.scores or {}):
            return Cell(score)
        if is_uploaded(track, metric.key):
            if not (digest := digests.get((entry.pk, metric.key))):
                return Cell(gettext("Not uploaded"), "warning")
            if digest != data_digest(test_set):
                return Cell(gettext("For earlier data"), "warning")
        if entry.pk in busy:
            return Cell(gettext("Queued"), "info")
        if is_computed(track, metric.key) and entry.status != Submission.Status.WAITING:
            return Cell(gettext("Failed"), "error")
        return Cell("–")

    return [
        Standing(entry, [cell(entry, metric) for metric in metrics], jobs.failure_of(entry))
        for entry in entries
    ]


@organiser_action
def try_again(viewer: Viewer, test_set: TestSet) -> None:
    """Ask the models and commands for whatever is missing."""
    track = Track.objects.get(pk=test_set.track_id)
    computed = {key for key in track.metric_keys if is_computed(track, key)}
    is_changed = bool(changed_records(track))
    for entry in counted_entries(test_set) if computed else ():
        if entry.status == Submission.Status.FAILED:
            with suppress(InputError):  # Its team has spent the upload that it got back.
                jobs.take_back(entry.pk)
                jobs.score_by_model.enqueue(entry.pk, party=entry.party)
        elif entry.scores and (is_changed or computed - entry.scores.keys()):
            jobs.add_model_scores.enqueue(entry.pk, party=entry.party)

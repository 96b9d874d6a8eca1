"""Scores by segment that an organiser uploads for a test set's entries."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yakugo.formats.files import File
from yakugo.formats.segment_scores import SegmentScores, name_in
from yakugo.messages import InputError, Message, naming
from yakugo.metrics.batched import Segment
from yakugo.metrics.catalog import METRICS, unfiltered_key
from yakugo.metrics.command import segment_json
from yakugo.metrics.configuring import outside_key
from yakugo.metrics.outside import Outside
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.submissions.jobs import analyse_submission, score_again, score_submission
from yakugo_platform.submissions.models import Submission, UploadedScores
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.submissions.uploaded import current_uploads, data_digest
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.outside import UPLOADED, Record, is_uploaded, outside_keys
from yakugo_platform.tasks.texts import texts_of

Scores = dict[Submission, list[float]]


class Uploaded(NamedTuple):
    entries: int
    unknown: list[str]
    """The file's systems that are no entry."""


def system_name(entry: Submission) -> str:
    """One that no other entry has, and that a change of the entry's own name leaves alone."""
    return f"submission-{entry.pk}"


def segment_lines(test_set: TestSet, entries: list[Submission]) -> Iterator[str]:
    """What there is to score: a command's JSON Lines, with each line's system and number."""
    texts = texts_of(test_set)
    for entry in entries:
        lines = zip(texts.sources, lines_of(entry), texts.terms, *texts.references, strict=True)
        for number, (source, output, terms, *references) in enumerate(lines, 1):
            segment = Segment(source, output, tuple(filter(None, references)), terms)
            fields = {"system": system_name(entry), "segment": number, **segment_json(segment)}
            yield json.dumps(fields) + "\n"


def upload_scores(
    viewer: Viewer,
    test_set: TestSet,
    file: File,
    name: str = "",
    scale: float | None = None,
    worst: float | None = None,
    encoding: str = "utf-8",
) -> Uploaded:
    """The track reports the metric from now on. An option that is None stays as it was."""
    viewer.require_organiser()
    name = name.strip() or name_in(file.name)
    with naming(file.name):
        sheet = SegmentScores(file.data, name, encoding)
        entries, unknown = _matched(test_set, sheet.systems)
        scores = {e: sheet.of(system, test_set.length).tolist() for e, system in entries.items()}
    with viewer.organising():
        # Scoring takes this lock too, so no entry is left waiting for scores that are here.
        stored = TestSet.objects.order_by().select_for_update(no_key=True)
        now = stored.filter(pk=test_set.pk).first()
        present = test_set.submissions.filter(pk__in=[entry.pk for entry in scores])
        if not now or data_digest(now) != data_digest(test_set) or present.count() < len(scores):
            raise InputError("The data or the entries have just changed. Upload the file again.")
        key = _key(now.track, name)
        is_replaced = _store(now, key, scores)
        if not _report(viewer, now.track, key, {"scale": scale, "worst": worst}):
            _rescore(now, scores, is_replaced)
        message = Message(
            "Uploaded {metric} for {count} entries of {track}.",
            metric=METRICS[key].title,
            count=len(scores),
            track=str(test_set),
        )
        record(viewer.task, viewer.account, message)
    return Uploaded(len(scores), unknown)


def _matched(test_set: TestSet, systems: list[str]) -> tuple[dict[Submission, str], list[str]]:
    """By number, else by full name, else by the team's or the entry's. It never guesses."""
    by_name: list[dict[str, list[Submission]]] = [defaultdict(list) for _ in range(3)]
    for entry in test_set.submissions.select_related("team").order_by("pk"):
        team = entry.team.name if entry.team else entry.name
        kinds = [system_name(entry)], [str(entry)], [team, entry.name]
        for known, names in zip(by_name, kinds, strict=True):
            for name in set(map(_folded, names)):
                known[name].append(entry)
    entries: dict[Submission, str] = {}
    unknown = []
    for system in systems:
        found = next(filter(None, (known.get(_folded(system)) for known in by_name)), [])
        if len(found) > 1:
            raise InputError(
                "“{system}” could be any of {names}. Use one of those names.",
                system=system,
                names=", ".join(map(system_name, found[-10:])),
            )
        if not found:
            unknown.append(system)
        elif (other := entries.setdefault(found[0], system)) != system:
            raise InputError("“{first}” and “{second}” are one entry.", first=other, second=system)
    if not entries:
        raise InputError(
            "None of its systems is an entry here: {names}. Use the names that this page lists.",
            names=", ".join(systems)[:400] or "–",
        )
    return entries, unknown


def _folded(name: str) -> str:
    """An archive's file names have a hyphen for each run of spaces and signs."""
    return "".join(c for c in name.casefold() if c not in " -_:.") or name


def _key(track: Track, name: str) -> str:
    """A name keeps one spelling throughout the task, so that the summary can join its tracks."""
    uploaded = {
        key.lower(): key
        for each in track.task.tracks.all()
        for key in each.outside
        if is_uploaded(each, key) and (key not in track.outside or is_uploaded(track, key))
    }
    return uploaded.get(name.lower().replace("-", "_")) or outside_key(name, outside_keys([track]))


def _store(test_set: TestSet, key: str, scores: Scores) -> bool:
    """Whether any score that counted has changed."""
    old = current_uploads(test_set).filter(metric=key, submission__in=scores)
    new = {entry.pk: each for entry, each in scores.items()}
    is_replaced = any(new[pk] != each for pk, each in old.values_list("submission", "scores"))
    UploadedScores.objects.filter(metric=key, submission__in=scores).delete()
    UploadedScores.objects.bulk_create(
        UploadedScores(submission=entry, metric=key, data=data_digest(test_set), scores=each)
        for entry, each in scores.items()
    )
    return is_replaced


def _report(viewer: Viewer, track: Track, key: str, given: dict[str, float | None]) -> bool:
    """Whether the track has changed, which scores all of its entries again."""
    options = track.outside.get(key, {}).get("options", {})
    options = options | {name: value for name, value in given.items() if value is not None}
    metric = Outside(key).configured(options)
    uploads = UploadedScores.objects.filter(submission__test_set__track=track, metric=key)
    lowest = min if metric.scale > 0 else max
    worst = lowest(map(lowest, uploads.values_list("scores", flat=True).iterator()))
    metric.find_floor([worst])
    if metric.scale * worst < metric.floor:
        raise InputError(
            "{metric} has a score of {score}, so give its worst possible score: that or worse."
            " The exact-match filter needs it.",
            metric=metric.title,
            score=worst,
        )
    outside = track.outside | {key: Record(origin=UPLOADED, options=options, floor=metric.floor)}
    is_reported = key in map(unfiltered_key, track.metric_keys)
    metrics = track.metrics if is_reported else [*track.metrics, key]
    return set_scoring(track, viewer.account, metrics=metrics, outside=outside)


def _rescore(test_set: TestSet, scores: Scores, is_replaced: bool) -> None:
    if is_replaced:
        return score_again(test_set)
    entries = test_set.submissions.filter(pk__in=[entry.pk for entry in scores])
    for entry in entries.filter(status=Submission.Status.SCORED):
        analyse_submission.enqueue(entry.pk, party="rescoring")
    for entry in entries.filter(status=Submission.Status.WAITING):
        entries.filter(pk=entry.pk).update(status=Submission.Status.QUEUED)
        score_submission.enqueue(entry.pk, party="rescoring")
    return None


@organiser_action
def delete_scores(viewer: Viewer, track: Track, key: str) -> None:
    """In every phase of the track."""
    track.refresh_from_db()
    if not is_uploaded(track, key) or key not in track.outside:
        return
    if unfiltered_key(track.official_metric) == key:
        raise InputError("Choose another official metric first.")
    UploadedScores.objects.filter(submission__test_set__track=track, metric=key).delete()
    set_scoring(
        track,
        viewer.account,
        metrics=[each for each in track.metrics if unfiltered_key(each) != key],
        outside={each: kept for each, kept in track.outside.items() if each != key},
    )

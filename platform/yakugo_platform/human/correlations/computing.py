"""Computing and keeping correlations."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations import by_segment, samples
from yakugo_platform.human.models import Correlation
from yakugo_platform.human.rankings.stored import Stored, digest
from yakugo_platform.human.rankings.visible import standings_of, visible_evaluations
from yakugo_platform.tasks.models import Task

METHOD = 3
"""Raised when the same points would give other figures, so that stored ones go unused."""
KEPT_UNUSED = timedelta(hours=1)


def correlation_of(task: Task, sample: samples.Sample) -> Correlation:
    """The sample's row. A new one has no result until `complete` is called."""
    points = samples.dump_points(sample.points)
    key = digest([METHOD, points])
    return task.correlations.get_or_create(digest=key, defaults={"points": points})[0]


def complete(correlation: Correlation) -> Stored:
    from yakugo.correlation.correlate import correlate

    if correlation.result is None:
        result = correlate(samples.load_points(correlation.points)).to_json()
        correlation.result = _figures(result) | {
            "tracks": [_figures(track) | {"name": track["name"]} for track in result["tracks"]]
        }
        Correlation.objects.filter(pk=correlation.pk).update(result=correlation.result)
    return correlation.result


def everything(viewer: Viewer, sample: samples.Sample) -> Stored:
    """For a download, which cannot wait for a job."""
    found = by_segment.of_sample(viewer, sample, by_segment.compute)
    parts = [part for track in found for part in track.parts]
    correlation = correlation_of(viewer.task, sample) if sample.points else Correlation(points="[]")
    return complete(correlation) | {"by_segment": parts}


def _figures(result: Stored) -> Stored:
    """Without the systems and warnings, which hold names that a viewer may not know."""
    return {key: result[key] for key in ("metrics", "pairs", "verdicts")}


def refresh(task: Task) -> None:
    """Compute what readers are waiting for, and what they are likely to ask for."""
    wanted = [correlation_of(task, each).pk for each in _usual_samples(task) if each.points]
    for correlation in task.correlations.filter(result__isnull=True).order_by("pk"):
        complete(correlation)
    old = task.correlations.filter(created_at__lt=timezone.now() - KEPT_UNUSED)
    old.exclude(pk__in=wanted).exclude(digest__in=by_segment.keys_in_use(task)).delete()


def _usual_samples(task: Task) -> Iterator[samples.Sample]:
    organisers = [Viewer(user, task) for user in task.organisers.all()[:1]]
    for viewer in (Viewer(AnonymousUser(), task), *organisers):
        evaluations = visible_evaluations(viewer)
        rankings = standings_of(viewer, evaluations)
        pooled = standings_of(viewer, samples.default_choice(evaluations))
        for chosen in (pooled, *([each] for each in rankings)):
            for human in samples.HUMAN_SCORES:
                sample = samples.sample_of_rankings(chosen, human)
                if not sample.is_being_scored:
                    yield sample
    for table in task.score_tables.defer("data"):
        yield samples.sample_of_table(table)

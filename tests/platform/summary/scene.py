"""Tracks and scored entries, stored directly: the summary reads only their figures."""

from yakugo_platform.submissions.models import Submission
from yakugo_platform.teams.forming import create_team

METRICS = ["chrf", "term_recall", "ter"]


def add_track(phase, target, condition="proper", slug="", metrics=METRICS):
    track = phase.task.tracks.create(
        slug=slug or f"{target}-{condition}",
        source_language="en",
        target_language=target,
        condition=condition,
        metrics=metrics,
        official_metric=metrics[0],
    )
    return track.test_sets.create(phase=phase, length=3)


def add_entry(test_set, name, *figures, is_baseline=False, **fields):
    task = test_set.track.task
    team = None
    if not is_baseline:
        team = task.teams.filter(name=name).first() or create_team(task, name, None)
    scores = dict(zip(test_set.track.metrics, map(float, figures), strict=False))
    return Submission.objects.create(
        test_set=test_set,
        team=team,
        name=name,
        status="scored",
        scores=scores,
        intervals={},
        **fields,
    )

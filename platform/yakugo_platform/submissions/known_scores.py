"""Scores by segment that took a model to compute. Within a task, none is computed twice."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from yakugo.metrics.batched import Batched, Segment
from yakugo_platform.submissions.models import KnownScore
from yakugo_platform.tasks.models import Task, Track
from yakugo_platform.tasks.outside import runnable

Item = TypeVar("Item")
_AT_ONCE = 5000


def remembered(
    task: Task,
    signature: str,
    segments: Sequence[Item],
    measure: Callable[[list[Item]], Sequence[float]],
) -> list[float]:
    """`measure` gets the distinct segments that have no score under this signature yet.

    A segment is any value that JSON can hold, and must hold all that its score depends on.
    """
    digests = [_digest(signature, segment) for segment in segments]
    stored = KnownScore.objects.filter(task=task).values_list("digest", "score")
    known: dict[str, float] = {}
    for at in range(0, len(digests), _AT_ONCE):
        known.update(stored.filter(digest__in=digests[at : at + _AT_ONCE]))
    if missing := {d: each for d, each in zip(digests, segments, strict=True) if d not in known}:
        new = dict(zip(missing, map(float, measure(list(missing.values()))), strict=True))
        rows = (KnownScore(task_id=task.pk, digest=d, score=score) for d, score in new.items())
        KnownScore.objects.bulk_create(rows, _AT_ONCE, ignore_conflicts=True)
        known |= new
    return [known[digest] for digest in digests]


def known_scores(track: Track, metric: Batched, segments: Sequence[Segment]) -> list[float]:
    """Only new segments need the metric itself, so the others outlast its command."""
    signature = f"{metric.key}|{track.pair}|{metric.settings(track.rule)}"

    def measure(new: list[Segment]) -> list[float]:
        return runnable(track, metric.key).checked_scores(new, track.target_language)

    return remembered(track.task, signature, segments, measure)


def _digest(signature: str, segment: object) -> str:
    return hashlib.blake2b(json.dumps([signature, segment]).encode(), digest_size=16).hexdigest()

"""Running the quality estimator. Only a job may: this loads torch and large encoders."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils import timezone

from yakugo.messages import InputError, Progress
from yakugo_learned.estimation.head import Head
from yakugo_learned.requirements import require_packages
from yakugo_platform.jobs.kinds import JobKind, requeue
from yakugo_platform.jobs.models import Job, Queue, Worker
from yakugo_platform.jobs.running import Interrupted
from yakugo_platform.submissions.known_scores import remembered
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from yakugo_learned.estimation.estimator import Estimator

QUEUE = Queue.GPU
AT_ONCE = 32
"""Sentences. Some seconds of work, after which a job can stop and lose nothing."""


def has_worker() -> bool:
    return Worker.objects.alive().filter(queue=QUEUE, has_torch=True).exists()


def require_worker() -> None:
    if not has_worker():
        raise InputError(
            "No worker can run the estimator. The site's operator can install Yakugo with its"
            " “baselines” extra, and start “yakugo worker --queue gpu”; it also works without a"
            " GPU."
        )


def estimator_of(head: Head) -> "Estimator":
    require_packages()
    from yakugo_learned.estimation.estimator import Estimator

    return Estimator(head)


def scores_of(
    track: Track, head: Head, pairs: Sequence[tuple[str, str]], progress: Progress
) -> list[float]:
    """For each source and its output. Whenever `progress` is told, some new ones have been kept."""
    signature, scores = f"estimate|{track.pair}|{head.signature}", list[float]()
    has_news = False

    def measure(new: list[tuple[str, str]]) -> list[float]:
        nonlocal has_news
        if has_news:
            progress(len(scores), len(pairs))
        has_news = True
        sources, outputs = zip(*new, strict=True)
        return [each.score for each in estimator_of(head).estimate(sources, outputs, track.pair)]

    for start in range(0, len(pairs), AT_ONCE):
        scores += remembered(track.task, signature, pairs[start : start + AT_ONCE], measure)
    return scores


def giving_way(kind: JobKind, subject_id: int, progress: Progress) -> Progress:
    """A job's `progress`, which sends it back to the queue if another party's work is waiting.

    Some entries are scored on this queue, and they must not wait minutes for an estimate.
    """

    def report(done: int, total: int) -> None:
        progress(done, total)
        running = kind.jobs(subject_id).filter(status=Job.Status.RUNNING)
        due = Job.objects.filter(queue=QUEUE, status=Job.Status.QUEUED, due_at__lte=timezone.now())
        if done < total and due.exclude(party__in=running.values("party")).exists():
            requeue(running, attempts=0)
            raise Interrupted

    return report

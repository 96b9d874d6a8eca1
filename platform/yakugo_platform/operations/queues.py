"""What the queues are doing, for the operator's page and the health check."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q

from yakugo_platform.jobs.models import Job, Queue, Worker


@dataclass(frozen=True)
class QueueState:
    name: str
    workers: list[Worker]
    queued: int = 0
    running: int = 0
    oldest: datetime | None = None

    @property
    def is_unattended(self) -> bool:
        """The other queues may do without a worker while they are empty."""
        is_vital = self.name in (Queue.SCORING, Queue.ANALYSIS)
        return not self.workers and bool(self.queued or is_vital)


def queue_states() -> list[QueueState]:
    workers = list(Worker.objects.alive().order_by("name"))
    is_queued = Q(status=Job.Status.QUEUED)
    rows = (
        Job.objects.filter(status__in=Job.ACTIVE)
        .values("queue")
        .annotate(
            queued=Count("pk", filter=is_queued),
            running=Count("pk", filter=~is_queued),
            oldest=Min("created_at", filter=is_queued),
        )
        .values_list("queue", "queued", "running", "oldest")
    )
    figures = {queue: rest for queue, *rest in rows}
    return [
        QueueState(name, [each for each in workers if each.queue == name], *figures.get(name, []))
        for name in Queue.values
    ]

from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

HEARTBEAT_INTERVAL = timedelta(seconds=3)
LEASE = timedelta(seconds=15)
"""A worker that has been silent for this long counts as dead."""


class Queue(models.TextChoices):
    SCORING = "scoring"
    ANALYSIS = "analysis"
    GPU = "gpu"
    MAIL = "mail"
    REVISING = "revising"  # It has no jobs: its workers answer pages at once.


class Job(models.Model):
    """The record of some work on one row. A broker message only wakes a worker."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    ACTIVE = (Status.QUEUED, Status.RUNNING)

    kind = models.CharField(max_length=50)
    subject_id = models.BigIntegerField()
    queue = models.CharField(max_length=20, choices=Queue)
    party = models.CharField(max_length=50, blank=True)
    """Whose turn it takes, such as a team's."""
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    reason = models.JSONField(null=True, blank=True)
    traceback = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    is_dismissed = models.BooleanField(default=False)
    """The operator has seen its failure, and leaves it so."""

    class Meta:
        indexes = [
            models.Index(fields=["kind", "subject_id"]),
            models.Index(fields=["status", "queue"]),
            models.Index(fields=["queue", "party", "started_at"], name="jobs_job_turns"),
        ]

    @property
    def is_active(self) -> bool:
        return self.status in self.ACTIVE


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(heartbeat_at__gt=timezone.now() - LEASE)


class Worker(models.Model):
    name = models.CharField(max_length=200, primary_key=True)
    queue = models.CharField(max_length=20, choices=Queue)
    has_torch = models.BooleanField()
    job_id = models.BigIntegerField(null=True, blank=True)
    """What it was running at its last heartbeat."""
    heartbeat_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

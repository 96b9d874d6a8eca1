from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.teams.models import Team


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def valid(self) -> "SubmissionQuerySet":
        """Those that a leaderboard lists."""
        return self.filter(status=Submission.Status.SCORED, withdrawn_at=None, disqualification="")

    def pending(self) -> "SubmissionQuerySet":
        return self.filter(status__in=Submission.PENDING)

    def with_context(self) -> "SubmissionQuerySet":
        return self.select_related("team", "test_set__track__task", "test_set__phase")

    def ranked_ids(self) -> list[int]:
        """In each test set, the baselines and each team's choice, or else its latest entry."""
        return self.valid()._primary_ids()

    def due_ids(self) -> list[int]:
        """Those that will be ranked once no entry waits for uploaded scores."""
        standing = self.filter(withdrawn_at=None, disqualification="")
        statuses = Submission.Status.SCORED, Submission.Status.WAITING
        return standing.filter(status__in=statuses)._primary_ids()

    def _primary_ids(self) -> list[int]:
        entries = self.order_by("is_chosen", "pk")
        primaries = {
            (test_set_id, team_id) if team_id else pk: pk
            for pk, test_set_id, team_id in entries.values_list("pk", "test_set_id", "team_id")
        }
        return sorted(primaries.values())


class Submission(models.Model):
    """A system's output in one test set. A baseline has no team."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Scoring")
        WAITING = "waiting", _("Waiting for the organisers' scores")
        SCORED = "scored", _("Scored")
        FAILED = "failed", _("Failed")

    PENDING = (Status.QUEUED, Status.RUNNING)

    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="submissions")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="submissions")
    baseline = models.JSONField(null=True, help_text="Its model, settings, device and speed.")
    name = models.CharField(max_length=100)
    method = models.TextField(blank=True)
    outside_resources = models.TextField(blank=True)
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    warnings = models.JSONField(default=list)

    is_chosen = models.BooleanField(default=False)
    for_human_evaluation = models.BooleanField(default=False)
    withdrawn_at = models.DateTimeField(null=True)
    disqualification = models.TextField(blank=True)

    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    failure = models.JSONField(null=True)
    signature = models.TextField(blank=True)
    scores = models.JSONField(null=True)
    intervals = models.JSONField(null=True)
    mended_scores = models.JSONField(null=True, help_text="The scores without near misses.")
    pasted_sentences = models.JSONField(null=True, help_text="Set if flagged for pasted terms.")
    human_scores = models.JSONField(null=True, help_text="`human` and `human_z`, if published.")

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["test_set", "status"])]

    def __str__(self) -> str:
        team = self.team.name if self.team else self.name
        return self.name if team == self.name else f"{team}: {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("submissions:page", args=[self.pk])

    @property
    def party(self) -> str:
        """Who takes turns with whom in the queues."""
        return f"team {self.team_id}" if self.team_id else "baselines"

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    @property
    def is_valid(self) -> bool:
        return self.stands and self.status == self.Status.SCORED

    @property
    def stands(self) -> bool:
        """It is valid, or will be once the organisers have uploaded its official scores."""
        is_retired = self.withdrawn_at or self.disqualification
        return self.status in (self.Status.SCORED, self.Status.WAITING) and not is_retired


class Upload(models.Model):
    """A submission's file, byte for byte, and the lines that were read from it."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)
    file_name = models.CharField(max_length=255)
    text = models.TextField()
    data = models.BinaryField()

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class Measurement(models.Model):
    """What scoring found, kept so that tests and comparisons never tokenise again."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)
    resamples = models.BinaryField(help_text="The official score on each bootstrap resample.")
    statistics = models.BinaryField(help_text="`yakugo.metrics.statistics.Statistics`, as bytes.")


class KnownScore(models.Model):
    """What a model or a command gave one segment, so that it is never asked again."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32, help_text="Of the metric, and of all that it read.")
    score = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint("task", "digest", name="one_score_per_digest")]


class UploadedScores(models.Model):
    """An entry's score on each line, by a metric that the organisers ran themselves."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="uploaded_scores")
    metric = models.CharField(max_length=100)
    data = models.CharField(max_length=64, help_text="A digest of the sources and references.")
    scores = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint("submission", "metric", name="one_upload_per_metric")
        ]

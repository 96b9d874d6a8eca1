from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from yakugo.ratings.methods import Method
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.tasks.models import Task, TestSet

REFERENCE = "reference"
"""Stands in `Evaluation.matches` where an entry's id would."""


class Evaluation(models.Model):
    """The human ranking of one test set's systems, from a campaign or from imported ratings."""

    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="evaluations")
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True)
    name = models.CharField(max_length=100)
    is_simulated = models.BooleanField(default=False)

    method = models.CharField(max_length=20, default=Method.appraise.value)
    encoding = models.CharField(max_length=20, default="utf-8")
    excludes_unreliable = models.BooleanField(default=False, help_text="For imported ratings.")
    first_line = models.PositiveSmallIntegerField(
        null=True, help_text="What the ratings call line 1, if an organiser said."
    )
    has_lines = models.BooleanField(default=True, help_text="Unless an organiser said not.")
    evidence = models.JSONField(default=list, help_text="What the files tell of each segment.")
    matches = models.JSONField(default=dict, help_text="An entry's id for each system's name.")
    revision = models.PositiveIntegerField(default=0, help_text="Of its files and settings.")

    ranking = models.JSONField(null=True)
    ranked_version = models.CharField(max_length=200, blank=True)
    ranked_at = models.DateTimeField(null=True)
    annotators = models.JSONField(default=list)

    published = models.JSONField(null=True, help_text="`ranking` as it was when published.")
    published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["test_set", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["test_set"],
                condition=models.Q(published_at__isnull=False),
                name="one_published_ranking",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def task(self) -> Task:
        return self.test_set.track.task

    def url(self, name: str, *arguments: object) -> str:
        return reverse(name, args=[self.task.slug, self.pk, *arguments])

    def get_absolute_url(self) -> str:
        return self.url("human:ranking")


class RatingsFile(models.Model):
    """An imported file, byte for byte."""

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]


class RatedTexts(models.Model):
    """A test set's lines as they were rated."""

    evaluation = models.OneToOneField(
        Evaluation, models.CASCADE, primary_key=True, related_name="+"
    )
    sources = models.JSONField()
    references = models.JSONField(help_text="The lines of the first reference.")


class SentenceScores(models.Model):
    """One system's rated sentences, so that error review never reads the ratings."""

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="sentence_scores")
    system = models.TextField()
    rows = models.JSONField(help_text="Segment, mean and number of ratings, the worst mean first.")
    marks = models.JSONField(default=dict, help_text="Each segment's answers with error spans.")


class Tag(models.Model):
    """Why a system's translation of a sentence was rated low."""

    class Cause(models.TextChoices):
        MISSING_TERM = "missing-term", _("Term missing from the list")
        MISTRANSLATION = "mistranslation", _("Mistranslation")
        DOMAIN_KNOWLEDGE = "domain-knowledge", _("Annotator lacked domain knowledge")
        FAULTY_REFERENCE = "faulty-reference", _("Faulty reference")

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="tags")
    system = models.TextField()
    segment = models.TextField()
    cause = models.CharField(max_length=20, choices=Cause)
    tagged_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint("evaluation", "system", "segment", name="one_tag_per_output")
        ]


class ScoreTable(models.Model):
    """Human and automatic scores from elsewhere, such as an earlier year's published results."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="score_tables")
    name = models.CharField(max_length=100)
    note = models.TextField(blank=True, help_text="Credit and cautions, in Markdown.")
    file_name = models.CharField(max_length=255)
    data = models.BinaryField()
    human_column = models.CharField(max_length=100)
    points = models.TextField(help_text="As in `Correlation`.")
    is_published = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("human:table", args=[self.task.slug, self.pk])


class Correlation(models.Model):
    """The correlations of some points. It is found by their digest, so it cannot be stale."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="correlations")
    digest = models.CharField(max_length=64)
    points = models.TextField(help_text="JSON, as text so that the metrics keep their order.")
    result = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("task", "digest", name="one_correlation_per_digest")]

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Task, TestSet

REFERENCE = "Reference"
"""The name of the reference, where it is rated as a system. No entry gets it."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Campaign(models.Model):
    """Work on one test set, which invited annotators share in batches."""

    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="campaigns")
    name = models.CharField(max_length=100)
    protocol = models.CharField(max_length=20, help_text="The name of a registered `Protocol`.")
    options = models.JSONField(default=dict, help_text="The protocol's own settings.")
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def task(self) -> Task:
        return self.test_set.track.task

    @property
    def is_open(self) -> bool:
        return not (self.closed_at or self.task.frozen_at)

    @property
    def is_unanswered(self) -> bool:
        return not self.batches.filter(saves__gt=0).exists()

    def get_absolute_url(self) -> str:
        return reverse("annotation:campaign", args=[self.task.slug, self.pk])


class References(models.Model):
    """The test set's references when a campaign began, for the controls of later batches,
    and its documents, for the ranking."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="references"
    )
    lines = models.JSONField()
    documents = models.JSONField(null=True, help_text="For each line, its domain and document.")


class Spellings(models.Model):
    """How its file wrote each sentence of a test set's first reference that was not in NFC."""

    test_set = models.OneToOneField(TestSet, models.CASCADE, primary_key=True, related_name="+")
    lines = models.JSONField()


class System(models.Model):
    """A system as ratings name it. The reference has no submission, nor a deleted one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="systems")
    name = models.CharField(max_length=250)
    submission = models.ForeignKey(Submission, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "name", name="one_system_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_reference(self) -> bool:
        return self.name == REFERENCE


class Annotator(models.Model):
    """A person invited to one campaign. Their link is all that they need."""

    class Verdict(models.TextChoices):
        UNKNOWN = "unknown", _("Not yet known")
        RELIABLE = "reliable", _("Reliable")
        UNRELIABLE = "unreliable", _("Unreliable")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="annotators")
    name = models.CharField(max_length=100)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    revoked_at = models.DateTimeField(null=True)
    verdict = models.CharField(max_length=20, choices=Verdict, default=Verdict.UNKNOWN)
    reliability = models.JSONField(null=True, help_text="The figures behind the verdict.")
    ruling = models.BooleanField(null=True, help_text="Whether they count, if an organiser said.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "name", name="one_annotator_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("annotation:work", args=[self.token])

    @property
    def is_left_out(self) -> bool:
        return self.verdict == self.Verdict.UNRELIABLE if self.ruling is None else not self.ruling


class Batch(models.Model):
    """Screens for one annotator. It waits in the pool until somebody takes it, and stays theirs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="batches")
    group = models.PositiveIntegerField(help_text="Nobody takes two batches of one group.")
    screens = models.PositiveIntegerField()

    origin = models.ForeignKey("self", models.CASCADE, null=True, related_name="replacements")
    covers = models.JSONField(default=list, help_text="The screens of `origin` that it repeats.")

    annotator = models.ForeignKey(Annotator, models.PROTECT, null=True, related_name="batches")
    number = models.PositiveIntegerField(null=True, help_text="Among its annotator's, from 1.")
    active_at = models.DateTimeField(null=True)
    is_abandoned = models.BooleanField(default=False)

    # Kept up by each save, so that watching a campaign never reads its items.
    answered = models.PositiveIntegerField(default=0)
    saves = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("annotator", "number", name="one_batch_per_number")]
        indexes = [models.Index(fields=["campaign", "annotator"])]

    @property
    def is_finished(self) -> bool:
        return self.answered == self.screens


class Item(models.Model):
    """One question on a screen, with its one answer and that answer's score."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items", db_index=False)
    screen = models.PositiveIntegerField()
    side = models.PositiveSmallIntegerField()

    sentence = models.PositiveIntegerField(help_text="Its index in the test set, from 0.")
    kind = models.CharField(max_length=20, default="output")
    systems = models.TextField(blank=True, help_text="Those who wrote it, one name a line.")
    damage = models.JSONField(null=True, help_text="The start and end of a degraded copy's fault.")

    score = models.FloatField(null=True)
    stamp = models.CharField(max_length=40, blank=True, help_text="The browser's for the answer.")
    answered_at = models.FloatField(null=True, help_text="Unix time, which is read in bulk.")
    seconds = models.FloatField(default=0)
    data = models.JSONField(null=True, help_text="The answer, unless it is just its score.")

    content = models.JSONField(help_text="All that the annotator's browser is told of it.")

    class Meta:
        constraints = [
            models.UniqueConstraint("batch", "screen", "side", name="one_item_per_place")
        ]
        indexes = [
            models.Index(
                fields=["batch", "sentence"],
                condition=models.Q(kind="degraded"),
                name="degraded_items",
            )
        ]

from django.conf import settings
from django.db import models

from yakugo_platform.annotation.models import Campaign
from yakugo_platform.tasks.models import Task, TestSet


class Training(models.Model):
    """The shipped head, trained further on a task's human evaluations of one language pair."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="trainings")
    pair = models.CharField(max_length=71)
    evaluations = models.JSONField(help_text="The id and the name of each.")
    most = models.PositiveIntegerField(help_text="Of the translations to learn from.")
    report = models.JSONField(null=True, help_text="Its held-out figures, once it is done.")
    head = models.BinaryField(help_text="The model's folder, as a zip file.")
    is_used = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["task", "pair"], condition=models.Q(is_used=True), name="one_head_per_pair"
            )
        ]

    def __str__(self) -> str:
        return f"{self.pair}-{self.pk}"


class Opening(models.Model):
    """A campaign that opens once its sample is estimated, so that none is ever half made."""

    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    choices = models.JSONField(help_text="The fields of its `Design`, with entries as their ids.")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

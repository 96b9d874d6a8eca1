from django.db import models
from django.urls import reverse

from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.teams.models import Team


class Offer(models.Model):
    """An organiser's choice that this task's checks are estimated."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="+")


class Guess(models.Model):
    """The likeliest bad sentences of a file that a team checked. It is kept for a day."""

    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    file_name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, help_text="Of the sources and the output.")
    lines = models.JSONField(null=True, help_text="The output, until it has been estimated.")
    sentences = models.JSONField(null=True, help_text="The result, the most doubtful first.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("submissions:doubts", args=[self.pk])

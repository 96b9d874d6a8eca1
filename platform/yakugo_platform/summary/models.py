from django.db import models

from yakugo_platform.tasks.models import Task


class SavedLayout(models.Model):
    """What the organisers chose for the summary. Without it, the defaults hold."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="+")
    layout = models.JSONField(help_text="A `summary.layout.Layout`.")

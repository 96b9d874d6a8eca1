from django.db import models

from yakugo_platform.tasks.models import Task


class Import(models.Model):
    """What a task's folder last said, which tells an edit on the site from one of the folder."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="+")
    settings = models.JSONField(help_text="Each setting as text, by what it belongs to.")

from django.db import models

from yakugo_platform.tasks.models import Task


class Archive(models.Model):
    """A zip file of frozen results. It is in the database, where any machine can reach it."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="archives")
    version = models.CharField(max_length=64, help_text="A digest of all that it depends on.")
    size = models.PositiveBigIntegerField(null=True, help_text="In bytes, once it is whole.")


class ArchivePart(models.Model):
    archive = models.ForeignKey(Archive, models.CASCADE, related_name="parts")
    data = models.BinaryField()

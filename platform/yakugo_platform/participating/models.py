from django.conf import settings
from django.db import models
from django.urls import reverse

from yakugo.formats.files import File
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet


class CheckedFile(models.Model):
    """An output that was checked in the browser, kept for its sender to read through and upload."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="+")
    file_name = models.CharField(max_length=255)
    data = models.BinaryField()
    encoding = models.CharField(max_length=20)
    description = models.JSONField(help_text="What was typed beside it.")
    entry = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("submissions:check", args=[self.pk])

    @property
    def file(self) -> File:
        return File(self.file_name, bytes(self.data))

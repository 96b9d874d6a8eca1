from django.conf import settings
from django.db import models

from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet


class BaselineRun(models.Model):
    """A request to translate a test set with one reference system."""

    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="baseline_runs")
    system = models.CharField(max_length=30)
    model_names = models.JSONField(help_text="Names from the operator's list: an ensemble.")
    beam = models.PositiveSmallIntegerField()
    prefix = models.CharField(max_length=200, blank=True)
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def name(self) -> str:
        return f"{self.system} ({' + '.join(self.model_names)})"

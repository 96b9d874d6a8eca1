from django.conf import settings
from django.db import models

from yakugo_platform.annotation.models import Annotator
from yakugo_platform.tasks.models import Track
from yakugo_platform.teams.models import Team


class Remembered(models.Model):
    """A correction. It belongs to exactly one team, reference writer or organiser."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+")
    writer = models.ForeignKey(Annotator, models.CASCADE, null=True, related_name="+")
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    source = models.TextField()
    target = models.TextField()
    replaced = models.TextField()

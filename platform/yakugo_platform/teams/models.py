import secrets

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import Phase, Task, Track


def new_invitation_code() -> str:
    return secrets.token_urlsafe(24)


class Team(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for approval")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Declined")

    task = models.ForeignKey(Task, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=100)
    affiliation = models.CharField(max_length=200, blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    all_tracks = models.BooleanField(default=True)
    tracks = models.ManyToManyField(Track, blank=True, related_name="+")
    invitation_code = models.CharField(max_length=40, unique=True, default=new_invitation_code)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("task", Lower("name"), name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def invitation_url(self) -> str:
        return reverse("teams:invitation", args=[self.invitation_code])

    @property
    def is_declined(self) -> bool:
        return self.status == self.Status.DECLINED

    def require_undeclined(self) -> None:
        if self.is_declined:
            raise Forbidden("The organisers have declined your team.")

    def is_approved_for(self, track: Track) -> bool:
        return self.status == self.Status.APPROVED and (
            self.all_tracks or self.tracks.contains(track)
        )


class Membership(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    licence_accepted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("task", "user", name="one_team_per_person")]

    @property
    def must_accept_licence(self) -> bool:
        return bool(self.task.licence) and not (self.licence_accepted_at or self.team.is_declined)


class Extension(models.Model):
    """A later deadline for one team."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="extensions")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="extensions")
    closes = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("team", "phase", name="one_extension_per_phase")]

from django.db import models
from django.utils.translation import gettext_lazy as _

from yakugo_platform.annotation.models import Campaign
from yakugo_platform.tasks.models import TestSet

DEFAULT_CHECKERS = 2
DEFAULT_THRESHOLD = 50
BULKY_FIELDS = ("sentences", "proposals", "base", "corrected")


class Draft(models.Model):
    """A test set's term lists in the making. Teams see nothing of it until it is published."""

    class Method(models.TextChoices):
        PROPOSE = "propose", _("Find terms and pair them")
        GLOSSARY = "glossary", _("List only the glossary's entries")

    test_set = models.OneToOneField(TestSet, models.CASCADE, related_name="term_draft")
    method = models.CharField(max_length=20, choices=Method)
    sentences = models.JSONField(help_text="Each source with its first reference, at the start.")
    proposals = models.JSONField(null=True, help_text="Each sentence's pairs, as spans.")
    editing = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="+")
    checking = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="+")
    threshold = models.PositiveSmallIntegerField(default=DEFAULT_THRESHOLD)
    notice = models.JSONField(null=True, help_text="Why the glossary gave few pairs, if it did.")
    base = models.JSONField(
        help_text="The track's terms when the draft last saw them."
        " Any difference from its present terms is somebody's correction."
    )
    corrected = models.JSONField(
        default=dict, help_text="By sentence index, the terms that were corrected before that."
    )
    published_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return self.test_set.url("termlists:draft")

    @property
    def languages(self) -> tuple[str, str]:
        return self.test_set.track.languages


class Attachment(models.Model):
    """An uploaded file on its way to a worker. It is deleted once the proposals are made."""

    class Role(models.TextChoices):
        GLOSSARY = "glossary"
        TRAINING = "training"

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="attachments")
    role = models.CharField(max_length=20, choices=Role)
    name = models.TextField()
    encoding = models.CharField(max_length=20)
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]

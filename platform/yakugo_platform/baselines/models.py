import hashlib
import json

from django.conf import settings
from django.db import models

from yakugo_baselines.systems import DEFAULT_BEAM, SYSTEMS
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms, texts_of

_TAG_LENGTH = 6


class BaselineRun(models.Model):
    """One reference system, with its model and settings, on one test set."""

    test_set = models.ForeignKey(TestSet, models.CASCADE, related_name="baseline_runs")
    system = models.CharField(max_length=30)
    model_names = models.JSONField(help_text="Names from the operator's list: an ensemble.")
    beam = models.PositiveSmallIntegerField()
    prefix = models.CharField(max_length=200, blank=True)
    prompt = models.TextField(blank=True, help_text="The organiser's, if not the default one.")
    may_leave_site = models.BooleanField(default=False)
    inputs = models.CharField(max_length=64, blank=True, help_text="A digest of what it reads.")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def name(self) -> str:
        """Runs that differ have names that differ."""
        parts = [" + ".join(self.model_names)]
        if self.beam != DEFAULT_BEAM:
            parts.append(f"beam {self.beam}")
        for label, text in (("prefix", self.prefix), ("prompt", self.prompt)):
            if text:
                parts.append(f"{label} {_digest(text)[:_TAG_LENGTH]}")
        name = f"{self.system} ({', '.join(parts)})"
        ending = f"… {_digest(name)[:_TAG_LENGTH]})"
        return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - len(ending)] + ending

    def present_inputs(self) -> str:
        """What `inputs` would be now. A corrected reference is no reason to translate again."""
        texts, track, system = texts_of(self.test_set), self.test_set.track, SYSTEMS[self.system]
        read = [track.languages, texts.sources]
        if system.name != "plain":
            read.append(given_terms(self.test_set).lists)
        if system.reads in ("pairs", "prompt"):
            read.append(given_terms(self.test_set).pairs)
        if system.reads == "prompt":
            read.append(texts.documents)
        if system.guarantees_terms or system.repair:
            read.append(track.rule.signature)
        return _digest(read)


class ServerAnswer(models.Model):
    """Kept so that a run which goes again pays only for the sentences that are new."""

    run = models.ForeignKey(BaselineRun, models.CASCADE, related_name="answers")
    digest = models.CharField(max_length=64)
    answer = models.TextField(help_text="Its text and its counts of tokens, in JSON.")

    class Meta:
        constraints = [models.UniqueConstraint("run", "digest", name="one_answer_per_request")]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()

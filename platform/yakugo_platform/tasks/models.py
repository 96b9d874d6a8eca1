import uuid
from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from yakugo.formats.contents import NO_TERMS, PROPER, RANDOM
from yakugo.metrics.catalog import METRICS, WAT_METRICS, in_order
from yakugo.metrics.metric import Metric
from yakugo.metrics.tokenizers import default_tokenizer
from yakugo.terms import LITERAL, TermRule
from yakugo_platform.tasks.zones import show_instant

DAILY_LIMIT = 10
"""A new phase's. With unlimited uploads, a team can spell a reference out of its scores."""


class Task(models.Model):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    rules = models.TextField(blank=True)
    licence = models.TextField(blank=True)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised_tasks")
    created_at = models.DateTimeField(auto_now_add=True)
    frozen_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tasks:overview", args=[self.slug])


def wat_metrics() -> list[str]:
    return list(WAT_METRICS)


class Track(models.Model):
    class Condition(models.TextChoices):
        """Which terms teams get. Tracks of one language pair may differ in this alone."""

        SCORED = PROPER, _("The scored terms, or their glossary")
        WORDS = RANDOM, _("Random words in place of the scored terms")
        OTHER = "other", _("Other terms than are scored")
        NONE = NO_TERMS, _("No terms")

    task = models.ForeignKey(Task, models.CASCADE, related_name="tracks")
    slug = models.SlugField()
    source_language = models.CharField(max_length=35)
    target_language = models.CharField(max_length=35)
    tokenize = models.CharField(max_length=20, blank=True)
    case_sensitive = models.BooleanField(default=False)
    whole_words = models.BooleanField(default=False)
    match = models.CharField(max_length=20, default=LITERAL)
    condition = models.CharField(max_length=20, choices=Condition, default=PROPER)
    metrics = models.JSONField(default=wat_metrics)
    official_metric = models.CharField(max_length=100, default=WAT_METRICS[0])
    outside = models.JSONField(default=dict, help_text="See `tasks.outside.Record`, by metric.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("task", "slug", name="one_track_per_slug")]

    def __str__(self) -> str:
        return self.slug

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_language, self.target_language

    @property
    def pair(self) -> str:
        return "-".join(self.languages)

    @property
    def rule(self) -> TermRule:
        return TermRule(self.target_language, self.case_sensitive, self.whole_words, self.match)

    @property
    def gives_other_terms(self) -> bool:
        return self.condition not in (PROPER, NO_TERMS)

    @property
    def tokenizer(self) -> str:
        return self.tokenize or default_tokenizer(self.target_language)

    @property
    def official(self) -> Metric:
        return METRICS[self.official_metric]

    @property
    def metric_keys(self) -> list[str]:
        """What the track reports: its official metric, listed or not, and then the others."""
        return list(dict.fromkeys([self.official_metric, *in_order(self.metrics)]))


class Phase(models.Model):
    """A period in which uploads are taken. Every task has one; its times may be open."""

    class Leaderboard(models.TextChoices):
        PUBLIC = "public", _("Public")
        ANONYMOUS = "anonymous", _("Anonymous: scores without names")
        HIDDEN = "hidden", _("Hidden: teams see only their own scores")
        BLIND = "blind", _("Blind: only organisers see scores")

    task = models.ForeignKey(Task, models.CASCADE, related_name="phases")
    slug = models.SlugField(default="main")
    opens = models.DateTimeField(null=True, blank=True)
    closes = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=50, default="UTC")
    daily_limit = models.PositiveIntegerField(null=True, blank=True, default=DAILY_LIMIT)
    total_limit = models.PositiveIntegerField(null=True, blank=True)
    leaderboard = models.CharField(max_length=20, choices=Leaderboard, default=Leaderboard.PUBLIC)
    gives_references = models.BooleanField(default=False, help_text="To approved teams, once open.")
    released_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = [models.F("opens").asc(nulls_first=True), "pk"]
        constraints = [models.UniqueConstraint("task", "slug", name="one_phase_per_slug")]

    def __str__(self) -> str:
        return self.slug

    @property
    def has_opened(self) -> bool:
        return self.opens is None or self.opens <= timezone.now()

    @property
    def has_closed(self) -> bool:
        return self.closes is not None and self.closes < timezone.now()

    @property
    def is_open(self) -> bool:
        return self.has_opened and not self.has_closed

    def show(self, instant: datetime) -> str:
        return show_instant(instant, self.time_zone)


class TestSet(models.Model):
    """A track in one phase: it has its own data, submissions and leaderboard."""

    __test__ = False

    track = models.ForeignKey(Track, models.CASCADE, related_name="test_sets")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="test_sets")
    length = models.PositiveIntegerField()
    # New whenever the texts or the track's rule change, so it can key any cache.
    revision = models.UUIDField(default=uuid.uuid4)
    digits = models.JSONField(
        default=dict, help_text="By outside or learned metric, the decimals that suit its range."
    )

    class Meta:
        ordering = [models.F("phase__opens").asc(nulls_first=True), "phase_id", "track_id"]
        constraints = [models.UniqueConstraint("track", "phase", name="one_test_set_per_phase")]

    def __str__(self) -> str:
        return f"{self.track.slug} · {self.phase.slug}"

    def url(self, name: str, *arguments: object) -> str:
        path = reverse(name, args=[self.track.task.slug, self.track.slug, *arguments])
        return f"{path}?phase={self.phase.slug}"

    def get_absolute_url(self) -> str:
        return self.url("leaderboard:page")


class Texts(models.Model):
    """A test set's sentences, apart from it so that listing test sets never loads them."""

    test_set = models.OneToOneField(TestSet, models.CASCADE, primary_key=True, related_name="+")
    sources = models.JSONField()
    references = models.JSONField(help_text="One list of lines for each reference.")
    terms = models.JSONField(help_text="Those that are scored.")
    term_pairs = models.JSONField(null=True, blank=True)
    documents = models.JSONField(null=True, help_text="For each line, its domain and document.")
    glossary = models.JSONField(null=True, help_text="The terms are its entries that apply.")
    given = models.JSONField(null=True, help_text="What teams get in place of the scored terms.")
    revised_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)


class LogEntry(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="log")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    message = models.JSONField()
    changes = models.JSONField(default=list, help_text="A name, its old value and its new one.")
    created_at = models.DateTimeField(auto_now_add=True)

"""Forms whose times are typed in a chosen zone."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from yakugo_platform.organising.shared_data import overlaps_at
from yakugo_platform.tasks.models import DAILY_LIMIT, Phase
from yakugo_platform.tasks.zones import zone
from yakugo_platform.web.editing import EditForm

MOST_UPLOADS = 1_000_000


class LocalTimeField(forms.DateTimeField):
    def __init__(self, label: Any, help_text: Any = "") -> None:
        attributes = {"type": "datetime-local", "step": "any"}
        widget = forms.DateTimeInput(attributes, format="%Y-%m-%dT%H:%M:%S")
        super().__init__(label=label, help_text=help_text, widget=widget, required=False)

    def validate(self, value: datetime | None) -> None:
        if value and not 2000 <= value.year < 3000:
            raise forms.ValidationError(_("Check the year: it needs all four digits."))


class ZonedForm(EditForm):
    """Shows stored times in the phase's zone, and reads typed ones in `typed_zone`."""

    def __init__(self, phase: Phase, data: Any, initial: dict[str, Any], **options: Any) -> None:
        for name, value in initial.items():
            if isinstance(value, datetime):
                initial[name] = timezone.make_naive(value, zone(phase.time_zone))
        super().__init__(data, initial=initial, **options)
        self.phase = phase

    @property
    def typed_zone(self) -> str:
        return self.phase.time_zone

    def full_clean(self) -> None:
        # Django then refuses a time that summer time skips or repeats.
        with timezone.override(zone(self.typed_zone)):
            super().full_clean()


@cache
def _zones() -> dict[str, Any]:
    places = sorted(name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return {"AoE": _("Anywhere on Earth (AoE, UTC−12)"), "UTC": "UTC"} | {p: p for p in places}


def _limit(label: Any, help_text: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=MOST_UPLOADS, required=False
    )


class PhaseForm(ZonedForm):
    slug = forms.SlugField(label=_("Name"), help_text=_("Such as dev or test."), max_length=50)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_("Both times are read and shown in this zone.")
    )
    opens = LocalTimeField(_("Opens"), _("Teams get the data then. If empty: at once."))
    closes = LocalTimeField(_("Closes"), _("The last moment for an upload. If empty: never."))
    daily_limit = _limit(
        _("Uploads a day"),
        _("From midnight in the zone above. With no limit, scores can give the references away."),
    )
    total_limit = _limit(_("Uploads in all"), _("For each team in each track. If empty: no limit."))
    leaderboard = forms.ChoiceField(
        label=_("Leaderboard"), choices=Phase.Leaderboard.choices, widget=forms.RadioSelect
    )
    gives_references = forms.BooleanField(
        label=_("Give approved teams the references"),
        help_text=_(
            "For development: once the phase opens, they also get the scored terms, exact scores,"
            " and the command that scores on their own machines."
        ),
        widget=forms.CheckboxInput({"data-daily-limit": DAILY_LIMIT}),
        required=False,
    )
    shares_data = forms.BooleanField(
        label=_("Use the same data in both phases, though the earlier gives the later's away"),
        widget=forms.HiddenInput,
        required=False,
    )

    def __init__(self, phase: Phase, data: Any) -> None:
        super().__init__(phase, data, model_to_dict(phase))
        for name in self.fields.keys() - {"leaderboard", "seen"}:
            # A page from before the freeze sends them all, and is told that it is too late.
            self.fields[name].disabled = bool(phase.task.frozen_at) and name not in self.data
        # A task folder gives its phases a bare offset, which must stay on offer.
        zones = {phase.time_zone: phase.time_zone} if phase.time_zone not in _zones() else {}
        zones |= _zones()
        self.fields["time_zone"].choices = zones  # type: ignore[attr-defined]

    def clean(self) -> None:
        """The tick is offered only where the new times call for it."""
        times = (self.cleaned_data.get(name) for name in ("opens", "closes"))
        if self.phase.pk and not self.errors and overlaps_at(self.phase, *times):
            self.fields["shares_data"].widget = forms.CheckboxInput()

    @property
    def typed_zone(self) -> str:
        typed = self.data.get("time_zone")
        return typed if typed in _zones() else self.phase.time_zone


class ExtensionForm(ZonedForm):
    closes = LocalTimeField("")

    def __init__(self, phase: Phase, closes: datetime | None, data: Any) -> None:
        super().__init__(phase, data, {"closes": closes}, prefix=f"phase-{phase.pk}")
        self.fields["closes"].label = _("New deadline in %(phase)s (%(zone)s)") % {
            "phase": phase.slug,
            "zone": phase.time_zone,
        }

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo.metrics.catalog import METRICS, in_order
from yakugo_platform.refusals import NAME_LENGTH, clean_name
from yakugo_platform.summary.defaults import standard_names
from yakugo_platform.summary.layout import HEAVIEST, MOST_GROUPS, Group, Layout
from yakugo_platform.tasks.models import Track
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.metrics import metric_title

SPARE_GROUPS = 2


class LayoutForm(EditForm):
    """It has fields for the most groups, so that a stale page loses none. It shows fewer."""

    metrics = forms.MultipleChoiceField(label=_("Metrics"), widget=forms.CheckboxSelectMultiple)
    order_by = forms.TypedChoiceField(label=_("The group that orders the teams"), coerce=int)

    def __init__(self, data: Any, layout: Layout, tracks: Sequence[Track]) -> None:
        super().__init__(data)
        keys = in_order(key for track in tracks for key in track.metric_keys)
        names = [group.name for group in layout.groups]
        self.shown_metrics = layout.metrics
        self.initial = {
            "metrics": in_order(layout.metrics),
            "order_by": names.index(layout.order_by),
        }
        self.weighed = [key for key in keys if METRICS[key].can_rank]
        for key in self.weighed:
            self.initial[f"weight-{key}"] = layout.weights.get(key)
            self.fields[f"weight-{key}"] = forms.FloatField(
                label=metric_title(key), min_value=0, max_value=HEAVIEST, required=False
            )
        for place, group in enumerate(layout.groups):
            self.initial |= {f"name-{place}": group.name, f"tracks-{place}": group.tracks}
        for place in range(MOST_GROUPS):
            self._add_group(place, [(track.slug, track.slug) for track in tracks])
        self.shown_groups = range(min(len(names) + SPARE_GROUPS, MOST_GROUPS))
        fields: dict[str, Any] = self.fields
        fields["metrics"].choices = [(key, metric_title(key)) for key in keys]
        fields["order_by"].choices = [
            (place, ": ".join([_group_title(place), *names[place : place + 1]]))
            for place in self.shown_groups
        ]

    def _add_group(self, place: int, choices: list[tuple[str, str]]) -> None:
        self.fields[f"name-{place}"] = forms.CharField(
            label=_group_title(place), max_length=NAME_LENGTH, required=False
        )
        self.fields[f"tracks-{place}"] = forms.MultipleChoiceField(
            label=_("Tracks"), choices=choices, widget=forms.CheckboxSelectMultiple, required=False
        )

    def group_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        every = ((self[f"name-{place}"], self[f"tracks-{place}"]) for place in range(MOST_GROUPS))
        return [
            (name, tracks)
            for place, (name, tracks) in enumerate(every)
            if place in self.shown_groups or name.value() or tracks.value()
        ]

    def weight_fields(self) -> list[forms.BoundField]:
        return [self[f"weight-{key}"] for key in self.weighed]

    def clean(self) -> None:
        for place in range(MOST_GROUPS):
            if (
                self.cleaned_data.get(f"tracks-{place}")
                and self.cleaned_data.get(f"name-{place}") == ""
            ):
                self.add_error(f"name-{place}", gettext("Give this group a name."))
        if "order_by" in self.cleaned_data and not self[f"tracks-{self['order_by'].data}"].data:
            self.add_error("order_by", gettext("Choose a group that has tracks."))

    def layout(self) -> Layout:
        """A group without tracks is gone. Metrics that were shown keep their order."""
        chosen = self.cleaned_data
        stored = {title: name for name, title in standard_names().items()}
        groups = {}
        for place in range(MOST_GROUPS):
            if tracks := chosen[f"tracks-{place}"]:
                name = clean_name(chosen[f"name-{place}"])
                groups[place] = Group(name=stored.get(name, name), tracks=tracks)
        kept = [key for key in self.shown_metrics if key in chosen["metrics"]]
        return Layout(
            groups=list(groups.values()),
            metrics=list(dict.fromkeys(kept + chosen["metrics"])),
            order_by=groups[chosen["order_by"]].name,
            weights={key: weight for key in self.weighed if (weight := chosen[f"weight-{key}"])},
        )


def _group_title(place: int) -> str:
    return gettext("Group {number}").format(number=place + 1)

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from yakugo_baselines.systems import DEFAULT_BEAM, SYSTEMS
from yakugo_platform.baselines.listing import listed_models
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.web.filters import message

MAX_BEAM = 50


def _systems() -> list[tuple[str, str]]:
    label = '<code>{}</code> <span class="help">{}</span>'
    return [(name, format_html(label, name, message(s.summary))) for name, s in SYSTEMS.items()]


class RunForm(forms.Form):
    test_set = forms.ModelChoiceField(TestSet.objects.none(), label=_("Track"), empty_label=None)
    systems = forms.MultipleChoiceField(
        label=_("Systems"), choices=_systems, widget=forms.CheckboxSelectMultiple
    )
    model_names = forms.MultipleChoiceField(
        label=_("Model"),
        help_text=_(
            "Several make an ensemble. A Hugging Face model runs plain, append, dba and gbs."
        ),
        choices=lambda: [(name, name) for name in listed_models()],
        widget=forms.CheckboxSelectMultiple,
    )
    beam = forms.IntegerField(
        label=_("Beam"), initial=DEFAULT_BEAM, min_value=1, max_value=MAX_BEAM
    )
    prefix = forms.CharField(  # type: ignore[assignment]
        label=_("Prefix"),
        help_text=_("Only for a model that needs an instruction before each sentence."),
        max_length=200,
        required=False,
        strip=False,
    )

    def __init__(self, task: Task, data: Any) -> None:
        initial = {"systems": ["plain", "dba"], "model_names": list(listed_models())[:1]}
        super().__init__(data, initial=initial)
        test_sets = TestSet.objects.filter(track__task=task).select_related("track__task", "phase")
        self.fields["test_set"].queryset = test_sets  # type: ignore[attr-defined]

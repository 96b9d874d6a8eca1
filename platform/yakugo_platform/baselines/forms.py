from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo_baselines.catalog import ModelFacts, is_server
from yakugo_baselines.prompts import DEFAULT_PROMPT, LONGEST_PROMPT
from yakugo_baselines.systems import DEFAULT_BEAM, SYSTEMS
from yakugo_platform.baselines.listing import models_for
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms
from yakugo_platform.web.filters import message

MAX_BEAM = 50
_LABEL = '<span><code>{}</code> <span class="help">{}</span></span>'


class RunForm(forms.Form):
    """For one test set: it offers only the models and systems that can run there."""

    model_names = forms.MultipleChoiceField(
        label=_("Model"),
        help_text=_("Several make an ensemble."),
        widget=forms.CheckboxSelectMultiple,
    )
    systems = forms.MultipleChoiceField(
        label=_("Systems"),
        help_text=_("Tick none to run the model's best."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    beam = forms.IntegerField(
        label=_("Beam"), initial=DEFAULT_BEAM, min_value=1, max_value=MAX_BEAM
    )
    prefix = forms.CharField(  # type: ignore[assignment]
        label=_("Prefix"),
        help_text=_("Only for a model that needs an instruction before each sentence."),
        max_length=200,
        required=False,
    )
    prompt = forms.CharField(
        label=_("Prompt"),
        help_text=_(
            "For the prompt systems, and shown with their entries. A line is left out where it"
            " would give no terms or no context."
        ),
        initial=DEFAULT_PROMPT,
        max_length=LONGEST_PROMPT,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )
    may_leave_site = forms.BooleanField(
        label=_(
            "The data's licence allows sending the sources and terms to the model's server, now"
            " and whenever they change. References are never sent."
        ),
        required=False,
    )

    def __init__(self, test_set: TestSet, data: Any) -> None:
        self.models = models = models_for(test_set.track)
        here = [name for name, model in models.items() if not is_server(model.source)]
        super().__init__(data, initial={"model_names": here[:1]})
        has_pairs = given_terms(test_set).pairs is not None
        possible = [name for name, one in SYSTEMS.items() if has_pairs or not one.needs_pairs]
        offered = [name for name in possible if any(name in one.systems for one in models.values())]
        fields: dict[str, Any] = self.fields
        fields["model_names"].choices = [
            (name, format_html(_LABEL, name, _about(model, possible)))
            for name, model in models.items()
        ]
        fields["systems"].choices = [
            (name, format_html(_LABEL, name, message(SYSTEMS[name].summary))) for name in offered
        ]
        if "prompt" not in offered:
            del fields["prompt"]
        if len(here) == len(models):
            del fields["may_leave_site"]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("model_names") and chosen.get("systems") == []:
            chosen["systems"] = [self.models[chosen["model_names"][0]].best_system]


def _about(model: ModelFacts, possible: list[str]) -> str:
    facts = []
    if is_server(model.source):
        facts.append(gettext("On a server"))
    elif model.gigabytes:
        download = gettext("{size} GB to download").format(size=model.gigabytes)
        facts += [model.licence, download]
    if model.is_known:
        facts.append(", ".join(name for name in model.systems if name in possible))
    return " · ".join(facts)

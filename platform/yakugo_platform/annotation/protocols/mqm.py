"""MQM (Freitag et al. 2021): each error has a severity and a category, which give its weight."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.messages import InputError
from yakugo.ratings.spans import MQM, Span, Weights, mqm_score
from yakugo_platform.annotation.categories import STANDARD, CategoriesField, grouped
from yakugo_platform.annotation.marking import Marking, clean_spans
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.registry import register


class MqmForm(forms.Form):
    categories = CategoriesField(
        label=_("Categories and weights"),
        help_text=_(
            "One a line: its name, then the weights of a minor and a major error, between commas. "
            "A slash puts it in a group."
        ),
    )


@register
class Mqm(Marking):
    name = "mqm"
    label = _("MQM: mark the errors, each with a category")
    scale = MQM
    page = "annotation/mqm.html"
    form = MqmForm
    options: ClassVar = {"categories": STANDARD}

    def clean(self, item: Item, answer: Any) -> Any:
        return {"spans": [span.to_json() for span in clean_spans(item, answer)]}

    def score(self, campaign: Campaign, item: Item, answer: Any) -> float:
        weights = {name: Weights(*each) for name, *each in campaign.options["categories"]}
        spans = [Span(**span) for span in answer["spans"]]
        if any(span.category not in weights for span in spans):
            raise InputError("Each error needs one of this campaign's categories.")
        return mqm_score(spans, weights)

    def page_context(self, campaign: Campaign) -> dict[str, Any]:
        return {"categories": grouped([name for name, *_ in campaign.options["categories"]])}

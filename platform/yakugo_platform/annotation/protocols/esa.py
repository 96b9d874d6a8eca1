"""Error span annotation (Kocmi et al. 2024): mark the errors, then set the slider."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.messages import InputError
from yakugo.ratings.spans import ESA
from yakugo_platform.annotation.marking import Marking, clean_spans
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.registry import register


@register
class Esa(Marking):
    name = "esa"
    label = _("ESA: mark the errors, then give a score")
    scale = ESA

    def clean(self, item: Item, answer: Any) -> Any:
        spans = clean_spans(item, answer)
        if any(span.category or span.in_source for span in spans):
            raise InputError("This answer could not be read.")
        score = super().clean(item, answer.get("score"))
        return {"score": score, "spans": [span.to_json() for span in spans]}

    def score(self, campaign: Campaign, item: Item, answer: Any) -> float:
        return answer["score"]


@register
class ContrastiveEsa(Esa):
    name = "contrastive-esa"
    label = _("ESA side by side: the same, for two translations")
    width = 2

"""Writing and mending references with the model's help, as a campaign of the annotation app."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.formats.files import one_line
from yakugo.limits import check_line
from yakugo.messages import InputError
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.registry import Protocol, register


@register
class Writing(Protocol):
    """Its answers have no score and rank nothing, so a model's words never count as an edit.

    Its options are `model`, and `reference`: the index of the one to change, or None to add one.
    """

    name = "reference-writing"
    label = _("Writing references")
    page = "revising/work.html"
    dashboard = "revising/campaign.html"
    longest_seconds = 900

    def clean(self, item: Item, answer: Any) -> str:
        if not isinstance(answer, str) or not (text := one_line(answer)):
            raise InputError("Write a translation first.")
        check_line(item.sentence + 1, text)
        return text

    def score(self, campaign: Campaign, item: Item, answer: Any) -> None:
        return None

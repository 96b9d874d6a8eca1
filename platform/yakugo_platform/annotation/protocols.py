"""Direct assessment, of one translation at a time or of two."""

from random import Random
from typing import Any

from django.utils.translation import gettext_lazy as _

from yakugo.ratings import screens as planned
from yakugo.ratings.controls import Controls
from yakugo.ratings.model import Kind
from yakugo.ratings.planning import BATCH_SIZE
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.practice import practice_screens
from yakugo_platform.annotation.progress import coverage, takes_uploads
from yakugo_platform.annotation.registry import Protocol, Screen, register
from yakugo_platform.tasks.texts import texts_of


@register
class Direct(Protocol):
    name = "direct"
    label = _("Direct: one translation at a time")
    page = "annotation/assessment.html"
    dashboard = "annotation/assessment_campaign.html"
    ranks_systems = True
    has_controls = True
    width = 1

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        return practice_screens(campaign.test_set.track, self.width)

    def again(self, campaign: Campaign, screens: list[Screen]) -> list[Screen]:
        """The same outputs, among controls of their own."""
        references = texts_of(campaign.test_set).references[0]
        language = campaign.test_set.track.target_language
        mixed = Controls(references, language, BATCH_SIZE, Random()).mix_into(
            [_as_planned(screen) for screen in screens]
        )
        shown = {screen[0].sentence: screen[0].content for screen in screens}
        return [as_items(screen, shown[screen.sentence]) for screen in mixed]

    def dashboard_context(self, campaign: Campaign) -> dict[str, Any]:
        return {"coverage": coverage(campaign), "takes_uploads": takes_uploads(campaign.test_set)}


@register
class Contrastive(Direct):
    name = "contrastive"
    label = _("Contrastive: two translations, with a slider each")
    width = 2


ASSESSMENTS = {protocol.name: protocol.label for protocol in (Direct, Contrastive)}


def as_items(screen: planned.Screen, sentence: dict[str, Any]) -> Screen:
    """`sentence` is what is shown beside the translations: the source, and perhaps its terms."""
    return [
        Item(
            sentence=screen.sentence,
            kind=item.kind,
            systems="\n".join(item.systems),
            content=sentence | {"text": item.text},
        )
        for item in screen.items
    ]


def _as_planned(screen: Screen) -> planned.Screen:
    items = (
        planned.Item(item.content["text"], Kind(item.kind), tuple(item.systems.split("\n")))
        for item in screen
    )
    return planned.Screen(screen[0].sentence, tuple(items))

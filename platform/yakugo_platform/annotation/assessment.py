"""What the protocols that rank systems share: a plan, controls, and a slider for each output."""

from random import Random
from typing import TYPE_CHECKING, Any

from django import forms

from yakugo.ratings import screens as planned
from yakugo.ratings.controls import Controls
from yakugo.ratings.model import Kind
from yakugo.ratings.planning import BATCH_SIZE, SECONDS_PER_RATING, Plan, plan_campaign
from yakugo_platform.annotation.coverage import coverage
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.practice import practice_screens
from yakugo_platform.annotation.progress import takes_uploads
from yakugo_platform.annotation.registry import Protocol, Screen
from yakugo_platform.annotation.reliability import can_test
from yakugo_platform.tasks.texts import texts_of

if TYPE_CHECKING:
    from yakugo_platform.annotation.designing import Design


class Assessment(Protocol):
    page = "annotation/assessment.html"
    dashboard = "annotation/assessment_campaign.html"
    ranks_systems = True
    has_controls = True
    form: type[forms.Form] = forms.Form
    """Its own part of the campaign form. The values, which JSON must hold, join `options`."""
    width = 1
    """The translations on one screen."""
    seconds_per_rating: float = SECONDS_PER_RATING

    def plan(self, design: "Design", ratings_each: int) -> Plan:
        return plan_campaign(
            design.outputs,
            design.references,
            design.test_set.track.target_language,
            sentences=design.sentences,
            among=design.eligible,
            ratings_each=ratings_each,
            width=self.width,
            seed=design.seed,
        )

    def items(self, design: "Design", screen: planned.Screen) -> Screen:
        """A screen of its plan, as it is stored."""
        texts = texts_of(design.test_set)
        terms = {"terms": texts.terms[screen.sentence]} if design.shows_terms else {}
        return _as_items(screen, {"source": texts.sources[screen.sentence], **terms})

    def again(self, campaign: Campaign, screens: list[Screen]) -> list[Screen]:
        """The same outputs, among controls of their own."""
        language = campaign.test_set.track.target_language
        mixed = Controls(campaign.references.lines, language, BATCH_SIZE, Random()).mix_into(
            [_as_planned(screen) for screen in screens]
        )
        shown = {screen[0].sentence: screen[0].content for screen in screens}
        return [_as_items(screen, shown[screen.sentence]) for screen in mixed]

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        return practice_screens(campaign.test_set.track, self.width, self.scale)

    def dashboard_context(self, campaign: Campaign) -> dict[str, Any]:
        return {
            "coverage": coverage(campaign),
            "takes_uploads": takes_uploads(campaign.test_set),
            "is_too_small": self.has_controls and not can_test(campaign),
        }


def _as_items(screen: planned.Screen, sentence: dict[str, Any]) -> Screen:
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

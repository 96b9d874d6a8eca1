"""What the protocols that rank systems share: a plan, controls, and a slider for each output."""

from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms

from yakugo.ratings import screens as planned
from yakugo.ratings.controls import Controls
from yakugo.ratings.model import Kind
from yakugo.ratings.planning import BATCH_SIZE, SECONDS_PER_RATING, Plan, plan_campaign
from yakugo.terms import shown
from yakugo_platform.annotation.bias import bias_warnings
from yakugo_platform.annotation.coverage import coverage
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.practice import practice_screens
from yakugo_platform.annotation.progress import takes_uploads
from yakugo_platform.annotation.registry import Protocol, Screen
from yakugo_platform.annotation.reliability import can_test
from yakugo_platform.tasks.models import Track
from yakugo_platform.tasks.texts import texts_of

if TYPE_CHECKING:
    from yakugo_platform.annotation.designing import Design

Surroundings = dict[tuple[int, str], dict[str, Any]]
"""What is shown around a translation, by its sentence and its systems."""


class Assessment(Protocol):
    page = "annotation/assessment.html"
    dashboard = "annotation/assessment_campaign.html"
    ranks_systems = True
    has_controls = True
    form: type[forms.Form] = forms.Form
    """Its own part of the campaign form. The values, which JSON must hold, join `options`."""
    options: ClassVar[dict[str, Any]] = {}
    """Those values, for a campaign that is opened without the form."""
    width = 1
    """The translations of each sentence on a screen."""
    seconds_per_rating: float = SECONDS_PER_RATING

    def plan(self, design: "Design", ratings_each: int) -> Plan:
        return plan_campaign(
            design.outputs,
            design.references,
            design.test_set.track.target_language,
            sentences=design.sentences,
            among=design.eligible,
            documents=design.documents,
            ratings_each=ratings_each,
            width=self.width,
            seed=design.seed,
            estimates=design.estimates,
            apart=self.has_edits,
        )

    def items(self, design: "Design", screen: planned.Screen) -> Screen:
        """A screen of its plan, as it is stored."""
        return self._as_items(design.test_set.track, screen, _surroundings(design, screen))

    def again(self, campaign: Campaign, screens: list[Screen]) -> list[Screen]:
        """The same outputs, among controls of their own."""
        track = campaign.test_set.track
        controls = Controls(campaign.references.lines, track.target_language, BATCH_SIZE, Random())
        mixed = controls.mix_into([_as_planned(screen) for screen in screens])
        around = {(item.sentence, item.systems): item.content for each in screens for item in each}
        return [self._as_items(track, screen, around) for screen in mixed]

    def content(self, track: Track, around: dict[str, Any], text: str) -> dict[str, Any]:
        """All that is shown of a translation, given what is shown around it."""
        return around | {"text": text}

    def _as_items(self, track: Track, screen: planned.Screen, around: Surroundings) -> Screen:
        return [
            Item(
                sentence=sentence,
                kind=item.kind,
                systems=(systems := "\n".join(item.systems)),
                damage=item.damage if self.has_spans else None,
                content=self.content(track, around[sentence, systems], item.text),
            )
            for sentence, row in screen.rows()
            for item in row
        ]

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        return practice_screens(campaign.test_set.track, self.width, self.scale)

    def dashboard_context(self, campaign: Campaign) -> dict[str, Any]:
        return {
            "coverage": coverage(campaign),
            "bias_warnings": bias_warnings(campaign),
            "takes_uploads": takes_uploads(campaign.test_set),
            "is_too_small": self.has_controls and not can_test(campaign),
        }


def _surroundings(design: "Design", screen: planned.Screen) -> Surroundings:
    """The source and perhaps its terms; in a passage, the row, and any more of the document."""
    texts, passage = texts_of(design.test_set), design.passages.get(screen.sentence)
    found = {}
    for number, (sentence, row) in enumerate(screen.rows()):
        around: dict[str, Any] = {"source": texts.sources[sentence]}
        if design.shows_terms:
            around["terms"] = list(map(shown, texts.terms[sentence]))
            if design.assessment.has_spans or design.assessment.has_edits:
                around["listed"] = texts.terms[sentence]
        neighbours = {}
        if passage:
            around["row"] = number
            if sentence == passage.sentences[0]:
                neighbours["before"] = range(passage.context.start, sentence)
            if sentence == passage.sentences[-1]:
                neighbours["after"] = range(sentence + 1, passage.context.stop)
        for item in row:
            lines = design.outputs[item.systems[0]]
            found[sentence, "\n".join(item.systems)] = around | {
                side: [[texts.sources[index], lines[index]] for index in indexes]
                for side, indexes in neighbours.items()
                if indexes
            }
    return found


def _as_planned(screen: Screen) -> planned.Screen:
    items = (
        planned.Item(item.content["text"], Kind(item.kind), tuple(item.systems.split("\n")))
        for item in screen
    )
    first, last = screen[0].sentence, screen[-1].sentence
    return planned.Screen(first, tuple(items), last - first + 1)

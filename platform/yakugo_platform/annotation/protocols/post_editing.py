"""Post-editing: an output is mended as little as will make it right, and its HTER is its score."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel, Field, ValidationError

from yakugo.formats.files import one_line
from yakugo.messages import InputError
from yakugo.post_edits.measuring import GRADES, post_edit
from yakugo.ratings.scale import HTER
from yakugo_platform.annotation.assessment import Assessment
from yakugo_platform.annotation.exercises import exercises
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.registry import register
from yakugo_platform.annotation.ticks import browser_terms
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A translation from Chinese can have four times its source's characters.
GROWTH = 4
SPARE_CHARACTERS = 500


class Grade(NamedTuple):
    letter: str
    name: "StrOrPromise"
    meaning: "StrOrPromise"


_DESCRIPTIONS = [
    (pgettext_lazy("a grade", "Perfect"), _("It is correct, and as natural as a native's.")),
    (pgettext_lazy("a grade", "Good"), _("It has all the information, in correct grammar.")),
    (pgettext_lazy("a grade", "Fair"), _("It has small faults, but is easy to understand.")),
    (pgettext_lazy("a grade", "Poor"), _("It is broken, but can be understood with effort.")),
    (pgettext_lazy("a grade", "Wrong"), _("Important information is wrong or missing.")),
]
SHOWN_GRADES = [Grade(letter, *each) for letter, each in zip(GRADES, _DESCRIPTIONS, strict=True)]


class Answer(BaseModel, strict=True):
    edited: str
    grade: str = Field("", pattern=f"^[{''.join(GRADES)}]?$")
    keystrokes: int | None = Field(None, ge=0, lt=10**6)


@register
class PostEditing(Assessment):
    name = "post-editing"
    label = _("Post-editing: mend each translation")
    scale = HTER
    page = "annotation/post_editing.html"
    has_edits = True
    method = "mean"
    seconds_per_rating = 60
    longest_seconds = 1200

    def content(self, track: Track, around: dict[str, Any], text: str) -> dict[str, Any]:
        """With the terms to tick off, and the `longest` that its post-edit may be."""
        content = super().content(track, around, text)
        content["longest"] = max(len(text), GROWTH * len(content["source"])) + SPARE_CHARACTERS
        content["language"] = track.target_language
        if terms := content.get("listed"):
            content["renderings"] = browser_terms(terms)
        return content

    def clean(self, item: Item, answer: Any) -> Any:
        try:
            sent = Answer.model_validate(answer)
        except ValidationError:
            raise InputError("This answer could not be read.") from None
        if len(sent.edited) > (longest := item.content["longest"]):
            raise InputError("This post-edit can have at most {most} characters.", most=longest)
        edited = one_line(sent.edited)
        # An empty output that was left alone would have an HTER of 0.
        if item.content["source"] and not edited:
            raise InputError("A post-edit cannot be empty. Write a translation of the source.")
        return sent.model_dump(exclude_none=True) | {"edited": edited}

    def score(self, campaign: Campaign, item: Item, answer: Any) -> float:
        return post_edit(item.content["text"], answer["edited"], item.content["language"]).hter

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        track = campaign.test_set.track
        return [
            {"contents": [self.content(track, exercise, exercise["text"])]}
            for exercise in exercises(track, campaign.options["shows_terms"])
        ]

    def page_context(self, campaign: Campaign) -> dict[str, Any]:
        return {"grades": SHOWN_GRADES}

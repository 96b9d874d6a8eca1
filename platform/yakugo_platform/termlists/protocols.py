"""Editing and checking, as campaigns of the annotation app."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field, StrictBool, StrictInt, TypeAdapter, ValidationError

from yakugo.limits import MAX_TERM_CHARACTERS, MAX_TERMS_PER_SENTENCE
from yakugo.messages import InputError
from yakugo.ratings.scale import Scale
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.registry import Protocol, register


class Decision(BaseModel):
    """An editor's word on one pair. A span is a start and an end, in code points."""

    kept: StrictBool
    source: list[StrictInt] = Field(min_length=2, max_length=2)
    target: list[StrictInt] = Field(min_length=2, max_length=2)


_DECISIONS = TypeAdapter(list[Decision])


@register
class Editing(Protocol):
    name = "term-editing"
    label = _("Editing term pairs")
    page = "termlists/editing.html"
    dashboard = "termlists/campaign.html"

    def clean(self, item: Item, answer: Any) -> list[dict[str, Any]]:
        try:
            decisions = _DECISIONS.validate_python(answer)
        except ValidationError as error:
            raise InputError("This answer could not be read.") from error
        if len(decisions) > MAX_TERMS_PER_SENTENCE:
            raise InputError("A sentence has at most {limit} terms.", limit=MAX_TERMS_PER_SENTENCE)
        for decision in decisions:
            if decision.kept:
                _check_span(item.content["source"], *decision.source)
                _check_span(item.content["target"], *decision.target)
        return _DECISIONS.dump_python(decisions)

    def score(self, campaign: Campaign, item: Item, answer: Any) -> None:
        return None


@register
class Checking(Protocol):
    name = "term-checking"
    label = _("Checking term pairs")
    scale = Scale("Term quality", 0, 100)
    page = "termlists/checking.html"
    dashboard = "termlists/campaign.html"


def _check_span(sentence: str, start: int, end: int) -> None:
    if not (0 <= start < end <= len(sentence) and sentence[start:end].strip()):
        raise InputError("A term must be a part of its sentence.")
    if end - start > MAX_TERM_CHARACTERS:
        raise InputError("A term has at most {limit} characters.", limit=MAX_TERM_CHARACTERS)

"""What differs from one kind of campaign to another. Apps register theirs in `protocols`."""

from typing import TYPE_CHECKING, Any

from yakugo.messages import InputError
from yakugo.ratings.scale import Scale
from yakugo_platform.annotation.models import Campaign, Item

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Screen = list[Item]
"""The items that are shown, and answered, together."""

PROTOCOLS: dict[str, "Protocol"] = {}


class Protocol:
    """By default, each item is answered with a slider, and there are no controls."""

    name: str
    label: "StrOrPromise"
    scale: Scale
    """That of its scores. A protocol whose answers have none needs none."""
    page: str
    """The annotator's template: it extends `annotation/work.html` or `annotation/sliders.html`."""
    dashboard = "annotation/campaign.html"
    ranks_systems = False
    """Whether it is an `Assessment`: the campaign form offers it, and its scores are ranked."""
    has_controls = False
    """Whether its batches can tell who is reliable."""
    has_spans = False
    """Whether each answer has `spans`, the errors marked in its item's `text`."""
    has_edits = False
    """Whether each answer has its item's `text` as `edited`, with a `grade` and `keystrokes`."""
    longest_seconds = 300
    """The most that one visit to a screen counts for, for each of its sentences."""
    method = "appraise"
    """The name of the way to rank its scores, unless an organiser chooses another."""

    def clean(self, item: Item, answer: Any) -> Any:
        """The answer to keep for what a browser sent, which may be any JSON, or a refusal."""
        if type(answer) is not int:
            raise InputError("A score is a whole number.")
        return answer

    def score(self, campaign: Campaign, item: Item, answer: Any) -> float | None:
        """What a clean answer is worth on `scale`, if anything."""
        return answer

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        """Screens to try before the first batch, each with its items' `contents`."""
        return []

    def again(self, campaign: Campaign, screens: list[Screen]) -> list[Screen]:
        """New screens that ask somebody else what these asked."""
        return [
            [Item(sentence=item.sentence, content=item.content) for item in screen]
            for screen in screens
        ]

    def page_context(self, campaign: Campaign) -> dict[str, Any]:
        return {}

    def dashboard_context(self, campaign: Campaign) -> dict[str, Any]:
        return {}


def register(protocol: type[Protocol]) -> type[Protocol]:
    PROTOCOLS[protocol.name] = protocol()
    return protocol


def ranking_protocols() -> dict[str, Protocol]:
    return {name: each for name, each in PROTOCOLS.items() if each.ranks_systems}

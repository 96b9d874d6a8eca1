"""What differs from one kind of campaign to another. Apps register theirs in `protocols.py`."""

from typing import TYPE_CHECKING, Any

from yakugo.messages import InputError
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
    page: str
    """The annotator's template: it extends `annotation/work.html` or `annotation/sliders.html`."""
    dashboard = "annotation/campaign.html"
    ranks_systems = False
    """Whether it rates entries: the campaign form offers it, and its scores are ranked."""
    has_controls = False
    """Whether its batches can tell who is reliable."""

    def clean(self, item: Item, answer: Any) -> dict[str, Any]:
        """The item's `score` or `data` for what a browser sent, which may be any JSON."""
        if type(answer) is not int or not 0 <= answer <= 100:
            raise InputError("A score is a whole number from 0 to 100.")
        return {"score": answer}

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        """Screens to try before the first batch, each with its items' `contents`."""
        return []

    def again(self, campaign: Campaign, screens: list[Screen]) -> list[Screen]:
        """New screens that ask somebody else what these asked."""
        return [
            [Item(sentence=item.sentence, content=item.content) for item in screen]
            for screen in screens
        ]

    def dashboard_context(self, campaign: Campaign) -> dict[str, Any]:
        return {}


def register(protocol: type[Protocol]) -> type[Protocol]:
    PROTOCOLS[protocol.name] = protocol()
    return protocol


def ranking_protocols() -> dict[str, Protocol]:
    return {name: each for name, each in PROTOCOLS.items() if each.ranks_systems}

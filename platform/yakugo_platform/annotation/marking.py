"""What the protocols in which annotators mark errors share."""

from typing import Any

from yakugo.messages import InputError
from yakugo.ratings.planning import SECONDS_PER_ANNOTATION
from yakugo.ratings.spans import MAJOR, MINOR, Span
from yakugo_platform.annotation.assessment import Assessment
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.tutorial import tutorial_screens
from yakugo_platform.tasks.models import Track

MOST_SPANS = 500


class Marking(Assessment):
    page = "annotation/marking.html"
    has_spans = True
    method = "wmt24"
    seconds_per_rating = SECONDS_PER_ANNOTATION

    def content(self, track: Track, around: dict[str, Any], text: str) -> dict[str, Any]:
        """With the `places` at which the text has each of the terms that are shown, as `listed`."""
        content = super().content(track, around, text)
        if terms := content.get("listed"):
            places = track.rule.places(terms, text)
            content["places"] = [places[term] for term in terms]
        return content

    def practice(self, campaign: Campaign) -> list[dict[str, Any]]:
        return tutorial_screens(campaign.test_set.track, self.width)


def clean_spans(item: Item, answer: Any) -> list[Span]:
    """The spans in what a browser sent, if they all fit this item."""
    try:
        sent = answer["spans"]
        if type(sent) is not list or len(sent) > MOST_SPANS:
            raise ValueError
        spans = [Span.from_json(span)._replace(comment="") for span in sent]
    except (KeyError, TypeError, ValueError):
        raise InputError("This answer could not be read.") from None
    for start, end, severity, _, in_source, _ in spans:
        if severity not in (MINOR, MAJOR):
            raise InputError("An error is minor or major.")
        length = len(item.content["source" if in_source else "text"])
        if start is not None and end is not None and not start < end <= length:
            raise InputError("A marked error must be a part of its text.")
    return spans

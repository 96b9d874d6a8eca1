"""What a campaign's writers propose, and taking it into the track."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString

from yakugo.messages import InputError
from yakugo.terms import shown
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.accounts.tokens import digest
from yakugo_platform.annotation.models import Campaign, Item, References
from yakugo_platform.comparison.marking import as_html, changes
from yakugo_platform.organising.sentences import set_reference
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.texts import texts_of


@dataclass
class Proposal:
    """The latest text for one line, beside what the track holds now."""

    track: Track
    line: int
    writer: str
    source: str
    text: str
    terms: list[str]
    present: str | None
    """None if the reference is yet to be added."""
    is_outdated: bool
    """The source that it translates is no longer at its line."""
    is_overtaken: bool
    """The reference has changed since the campaign began."""

    @property
    def is_accepted(self) -> bool:
        return self.text == self.present

    @cached_property
    def lacking(self) -> list[str]:
        return list(map(shown, self.track.rule.missing(self.terms, self.text)))

    @property
    def is_acceptable(self) -> bool:
        return not (self.is_accepted or self.is_outdated or self.lacking)

    @property
    def seal(self) -> str:
        """It names the line, and all that the organiser saw of it."""
        return f"{self.line}-{_digest(self.source, self.terms, self.present, self.text)}"

    @cached_property
    def marked(self) -> list[SafeString]:
        """The present text and the new one, with their terms and their differences."""
        texts = self.present or "", self.text
        language, rule = self.track.target_language, self.track.rule
        differences = changes(self.present or self.text, self.text, language)
        return [
            as_html(text, changed, self.terms, rule)
            for text, changed in zip(texts, differences, strict=True)
        ]


class Review:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.column = campaign, campaign.options["reference"]
        self.texts = texts_of(campaign.test_set)
        writers = {one.pk: one.name for one in campaign.annotators.all() if not one.is_left_out}
        items = Item.objects.filter(batch__annotator__in=writers).exclude(stamp="")
        answers = items.order_by("sentence", "answered_at").values_list(
            "sentence", "batch__annotator", "content", "data"
        )
        latest: dict[int, list[Any]] = {index: rest for index, *rest in answers}
        self.proposals = [
            self._proposal(index, writers[writer], content["source"], text)
            for index, (writer, content, text) in latest.items()
        ]

    @cached_property
    def ready(self) -> list[Proposal]:
        """What “Accept all” takes. It undoes no correction, and adds a reference only whole."""
        ready = [one for one in self.proposals if one.is_acceptable and not one.is_overtaken]
        is_whole = len(ready) == sum(map(bool, self.texts.sources))
        return ready if self.column is not None or is_whole else []

    @property
    def seal(self) -> str:
        return f"all-{_digest(*(one.seal for one in self.ready))}"

    def _proposal(self, index: int, writer: str, source: str, text: str) -> Proposal:
        texts, column = self.texts, self.column
        fits = texts.sources[index : index + 1] == [source] and (column or 0) < len(
            texts.references
        )
        present = texts.references[column][index] if fits and column is not None else None
        return Proposal(
            self.campaign.test_set.track,
            index + 1,
            writer,
            source,
            text,
            texts.terms[index] if fits else [],
            present,
            is_outdated=not fits,
            is_overtaken=present not in (None, self.campaign.references.lines[index]),
        )


@organiser_action
def accept(viewer: Viewer, campaign: Campaign, seals: Collection[str]) -> int:
    """Take the proposals with these seals, or all that are ready for the review's own seal.

    Returns how many. If anything that they sealed has changed since, none is taken.
    """
    if not seals:
        raise InputError("Tick the lines to accept first.")
    campaign.refresh_from_db()
    campaign.test_set = TestSet.objects.select_related("track").get(pk=campaign.test_set_id)
    review, wanted = Review(campaign), set(seals)
    if wanted == {review.seal}:
        chosen = review.ready
    else:
        chosen = [one for one in review.proposals if one.is_acceptable and one.seal in wanted]
        if len(chosen) < len(wanted) or review.column is None:
            chosen = []
    if not chosen:
        raise InputError(
            "Nothing was accepted, because these lines have changed since you opened the page."
            " Look at them again."
        )
    lines = {one.line - 1: one.text for one in chosen}
    campaign.options["reference"] = set_reference(viewer, campaign.test_set, review.column, lines)
    campaign.save(update_fields=["options"])
    # What a writer changes from now on is measured against what was accepted.
    began_with = References.objects.get(campaign=campaign)
    began_with.lines = [lines.get(index, line) for index, line in enumerate(began_with.lines)]
    began_with.save(update_fields=["lines"])
    return len(lines)


def _digest(*values: object) -> str:
    return digest(json.dumps(values))[:16]

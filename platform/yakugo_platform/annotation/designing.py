"""From an organiser's choices to a campaign that ranks systems, and to what it will cost."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, cast

from yakugo.formats.contents import Document
from yakugo.messages import InputError, Message
from yakugo.ratings.sampling import Passage, passages_of
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.assessment import Assessment
from yakugo_platform.annotation.campaigns import open_campaign
from yakugo_platform.annotation.models import REFERENCE, Campaign, References, System
from yakugo_platform.annotation.registry import ranking_protocols
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

# Over 1,200 hours of work. More is likelier a slip, and storing it would keep others waiting.
MOST_RATINGS = 200_000


def new_seed() -> int:
    """Secret, since whoever knew it could work out which item is whose."""
    return secrets.randbits(48)


class Cost(NamedTuple):
    ratings: int
    batches: int
    hours: float
    sentences: int
    seconds_each: float
    is_too_small: bool
    """To test anyone's reliability."""


@dataclass(frozen=True)
class Design:
    test_set: TestSet
    submissions: list[Submission]
    sentences: int
    ratings_each: int = 1
    rates_reference: bool = True
    protocol: str = "direct"
    shows_terms: bool = False
    seed: int = field(default_factory=new_seed)
    options: dict[str, Any] = field(default_factory=dict)
    """From the protocol's own form."""
    whole_documents: bool = False
    doubtful_first: bool = False
    estimates: dict[int, float] | None = None
    """Of each sampled sentence's quality. `doubtful_first` waits for them."""

    @property
    def assessment(self) -> Assessment:
        return cast(Assessment, ranking_protocols()[self.protocol])

    @property
    def systems(self) -> dict[str, Submission | None]:
        """By the names that their ratings will carry."""
        named: dict[str, Submission | None] = {REFERENCE: None} if self.rates_reference else {}
        for submission in self.submissions:
            name = str(submission)
            while name in named or name == REFERENCE:
                name += f" #{submission.pk}"
            named[name] = submission
        return named

    @cached_property
    def references(self) -> list[str]:
        """Each sentence's first reference that is not missing, or else an empty one."""
        sentences = zip(*texts_of(self.test_set).references, strict=True)
        return [next(filter(None, each), "") for each in sentences]

    @cached_property
    def outputs(self) -> dict[str, list[str]]:
        uploads = Upload.objects.only("text").in_bulk([entry.pk for entry in self.submissions])
        return {
            name: uploads[submission.pk].lines if submission else self.references
            for name, submission in self.systems.items()
        }

    @property
    def documents(self) -> list[Document] | None:
        """Each sentence's, if the sample is of whole ones."""
        return texts_of(self.test_set).documents if self.whole_documents else None

    @cached_property
    def passages(self) -> dict[int, Passage]:
        """By their first sentences."""
        return {each.sentences[0]: each for each in passages_of(self.documents or [])}

    @property
    def eligible(self) -> list[int]:
        """The sentences to sample from. A missing reference cannot be rated as a translation."""
        found = [i for i, line in enumerate(self.references) if line or not self.rates_reference]
        if not found:
            raise InputError("This track has no reference to rate.")
        return found

    def cost(self) -> Cost:
        protocol, times = self.assessment, self.ratings_each
        once = protocol.plan(self, ratings_each=1)
        cost = Cost(
            ratings=once.ratings * times,
            batches=len(once.batches) * times,
            hours=once.hours(protocol.seconds_per_rating) * times,
            sentences=len(once.sentences),
            seconds_each=protocol.seconds_per_rating,
            is_too_small=protocol.has_controls and not once.can_test,
        )
        if cost.ratings > MOST_RATINGS:
            raise InputError(
                "That is {ratings} ratings, and one campaign takes at most {most}.",
                ratings=f"{cost.ratings:,}",
                most=f"{MOST_RATINGS:,}",
            )
        return cost


def default_submissions(test_set: TestSet) -> list[int]:
    """Each team's primary entry, those put forward for human evaluation, and the baselines."""
    entries = test_set.submissions.all()
    put_forward = entries.valid().filter(for_human_evaluation=True).values_list("pk", flat=True)
    return sorted({*entries.ranked_ids(), *put_forward})


estimators: list[Callable[[Viewer, str, Design], str]] = []
"""A higher app's. It opens a campaign later, with estimates, and gives the page that tells when."""


def request_campaign(viewer: Viewer, name: str, design: Design) -> tuple[str, Message]:
    """Open it now, or once its translations are estimated. Gives where to go, and what was done."""
    if design.doubtful_first:
        place = estimators[0](viewer, name, design)
        return place, Message("The campaign will open once its translations are estimated.")
    campaign = start_campaign(viewer, name, design)
    return campaign.get_absolute_url(), Message("The campaign is open. Invite its annotators.")


def start_campaign(viewer: Viewer, name: str, design: Design) -> Campaign:
    design.cost()
    protocol = design.assessment
    plan = protocol.plan(design, design.ratings_each)
    batches = (
        (batch.group, [protocol.items(design, screen) for screen in batch.screens])
        for batch in plan.batches
    )
    options = (
        protocol.options
        | design.options
        | {
            "sentences": len(plan.sentences),
            "ratings_each": design.ratings_each,
            "shows_terms": design.shows_terms,
            "whole_documents": bool(design.documents),
        }
        | ({"doubtful_first": True} if design.estimates else {})
    )
    with viewer.organising():
        entries = design.test_set.submissions.filter(pk__in=[e.pk for e in design.submissions])
        if entries.count() < len(set(design.submissions)):
            raise InputError("One of these systems has just been deleted. Choose again.")
        campaign = open_campaign(viewer, design.test_set, name, design.protocol, options, batches)
        documents = texts_of(design.test_set).documents
        References.objects.create(campaign=campaign, lines=design.references, documents=documents)
        System.objects.bulk_create(
            System(campaign=campaign, name=name, submission=submission)
            for name, submission in design.systems.items()
        )
    return campaign

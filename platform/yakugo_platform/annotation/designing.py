"""From an organiser's choices to a campaign of direct assessment, and to what it will cost."""

import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from yakugo.messages import InputError
from yakugo.ratings.planning import Plan, plan_campaign
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.campaigns import open_campaign
from yakugo_platform.annotation.models import Campaign, System
from yakugo_platform.annotation.protocols import Direct, as_items
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

REFERENCE = "Reference"
# Over 1,200 hours of work. More is likelier a slip, and storing it would keep others waiting.
MOST_RATINGS = 200_000


def new_seed() -> int:
    """Secret, since whoever knew it could work out which item is whose."""
    return secrets.randbits(48)


class Cost(NamedTuple):
    ratings: int
    batches: int
    hours: float


@dataclass(frozen=True)
class Design:
    test_set: TestSet
    submissions: list[Submission]
    sentences: int
    ratings_each: int = 1
    rates_reference: bool = True
    protocol: str = Direct.name
    shows_terms: bool = False
    seed: int = field(default_factory=new_seed)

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

    def plan(self, ratings_each: int) -> Plan:
        references = texts_of(self.test_set).references[0]
        uploads = Upload.objects.only("text").in_bulk([entry.pk for entry in self.submissions])
        outputs = {
            name: uploads[submission.pk].lines if submission else references
            for name, submission in self.systems.items()
        }
        return plan_campaign(
            outputs,
            references,
            self.test_set.track.target_language,
            sentences=self.sentences,
            ratings_each=ratings_each,
            protocol=self.protocol,
            seed=self.seed,
        )

    def cost(self) -> Cost:
        once, times = self.plan(ratings_each=1), self.ratings_each
        cost = Cost(once.ratings * times, len(once.batches) * times, once.hours() * times)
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


def start_campaign(viewer: Viewer, name: str, design: Design) -> Campaign:
    design.cost()
    plan, texts = design.plan(design.ratings_each), texts_of(design.test_set)

    def shown(sentence: int) -> dict[str, Any]:
        terms = {"terms": texts.terms[sentence]} if design.shows_terms else {}
        return {"source": texts.sources[sentence], **terms}

    batches = (
        (batch.group, [as_items(screen, shown(screen.sentence)) for screen in batch.screens])
        for batch in plan.batches
    )
    options = {key: getattr(design, key) for key in ("sentences", "ratings_each", "shows_terms")}
    with viewer.organising():
        campaign = open_campaign(viewer, design.test_set, name, design.protocol, options, batches)
        System.objects.bulk_create(
            System(campaign=campaign, name=name, submission=submission)
            for name, submission in design.systems.items()
        )
    return campaign

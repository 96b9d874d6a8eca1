"""The dashboard's buttons. The same functions say which to show, and which to obey."""

from collections.abc import Callable
from functools import partial

from yakugo.messages import Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.models import Annotator, Batch, Campaign
from yakugo_platform.annotation.pool import under_way

ON_CAMPAIGNS: dict[str, Callable[[Viewer, Campaign], Message]] = {
    "close": partial(campaigns.set_closed, is_closed=True),
    "reopen": partial(campaigns.set_closed, is_closed=False),
    "delete": campaigns.delete_campaign,
}
ON_ANNOTATORS: dict[str, Callable[[Viewer, Annotator], Message]] = {
    "revoke": campaigns.revoke,
    "renew": campaigns.renew_link,
    "return": campaigns.return_batch,
    "count": partial(campaigns.rule, counts=True),
    "leave-out": partial(campaigns.rule, counts=False),
    "follow-test": partial(campaigns.rule, counts=None),
}


def offers_on_campaign(viewer: Viewer, campaign: Campaign) -> list[str]:
    if viewer.task.frozen_at:
        return []
    return ["reopen" if campaign.closed_at else "close", *["delete"] * campaign.is_unanswered]


def offers_on_annotator(
    viewer: Viewer, annotator: Annotator, in_hand: list[Batch]
) -> dict[str, str]:
    """Each decision that is open, with the link, batch or ruling that it would act on."""
    if viewer.task.frozen_at:
        return {}
    offers = {"renew" if annotator.revoked_at else "revoke": annotator.token[:6]}
    if in_hand:
        offers["return"] = str(in_hand[0].number)
    if annotator.ruling is None:
        return offers | {"count" if annotator.is_left_out else "leave-out": "test"}
    return offers | {"follow-test": str(annotator.ruling)}


@organiser_action
def decide_on_campaign(viewer: Viewer, campaign: Campaign, decision: str) -> Message | None:
    """What was done, or None if the page that offered it was out of date."""
    campaign.refresh_from_db(fields=["closed_at"])
    # Deleting says for itself why it is refused.
    if decision not in ("delete", *offers_on_campaign(viewer, campaign)):
        return None
    return ON_CAMPAIGNS[decision](viewer, campaign)


@organiser_action
def decide_on_annotator(
    viewer: Viewer, annotator: Annotator, decision: str, seen: str | None = None
) -> Message | None:
    """As above. `seen` is what the page offered to act on."""
    annotator.refresh_from_db(fields=["token", "revoked_at", "verdict", "ruling"])
    offers = offers_on_annotator(viewer, annotator, list(under_way(annotator.batches.all())))
    if decision not in offers or seen not in (None, offers[decision]):
        return None
    return ON_ANNOTATORS[decision](viewer, annotator)

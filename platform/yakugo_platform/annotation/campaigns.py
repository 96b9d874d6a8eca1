"""What an organiser does with a campaign, whatever its protocol."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.annotation.models import Annotator, Campaign, new_token
from yakugo_platform.annotation.pool import abandon, add_batches, hold_answers, lock_pool
from yakugo_platform.annotation.registry import Screen
from yakugo_platform.annotation.reliability import set_standing
from yakugo_platform.refusals import clean_name
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet


@organiser_action
def open_campaign(
    viewer: Viewer,
    test_set: TestSet,
    name: str,
    protocol: str,
    options: dict[str, Any],
    batches: Iterable[tuple[int, list[Screen]]],
) -> Campaign:
    """`batches` are pairs of a group and its screens, in the order to hand them out."""
    name = clean_name(name)
    _log(viewer, Message("Opened the campaign {campaign}.", campaign=name))
    campaign = test_set.campaigns.create(name=name, protocol=protocol, options=options)
    add_batches(campaign, batches)
    return campaign


@organiser_action
def set_closed(viewer: Viewer, campaign: Campaign, is_closed: bool) -> Message:
    lock_pool(campaign)
    hold_answers(pk=campaign.pk)
    campaign.closed_at = timezone.now() if is_closed else None
    campaign.save(update_fields=["closed_at"])
    if is_closed:
        return _log(viewer, Message("Closed the campaign {campaign}.", campaign=campaign.name))
    return _log(viewer, Message("Reopened the campaign {campaign}.", campaign=campaign.name))


@organiser_action
def delete_campaign(viewer: Viewer, campaign: Campaign) -> Message:
    lock_pool(campaign)
    hold_answers(pk=campaign.pk)
    if not campaign.is_unanswered:
        raise InputError("This campaign has answers, so it cannot be deleted. Close it instead.")
    campaign.batches.all().delete()
    campaign.delete()
    return _log(viewer, Message("Deleted the campaign {campaign}.", campaign=campaign.name))


@organiser_action
def invite(viewer: Viewer, campaign: Campaign, names: Iterable[str]) -> list[Annotator]:
    names = [clean_name(name) for name in names if name.strip()]
    if not names:
        raise InputError("Give each annotator's name, one a line.")
    lock_pool(campaign)
    taken = {name.casefold() for name in campaign.annotators.values_list("name", flat=True)}
    for name in names:
        if name.casefold() in taken:
            raise InputError("Two annotators cannot both be called {name}.", name=name)
        taken.add(name.casefold())
    listed = ", ".join(names)
    _log(viewer, Message("Invited {names} to {campaign}.", names=listed, campaign=campaign.name))
    return Annotator.objects.bulk_create(Annotator(campaign=campaign, name=name) for name in names)


@organiser_action
def revoke(viewer: Viewer, annotator: Annotator) -> Message:
    """Stop their link. Their answers stay, and what they had not answered goes to the pool."""
    lock_pool(annotator.campaign)
    annotator.revoked_at = timezone.now()
    annotator.save(update_fields=["revoked_at"])
    abandon(annotator.batches.all())
    return _log(viewer, Message("Revoked the link of {name} in {campaign}.", **_names(annotator)))


@organiser_action
def renew_link(viewer: Viewer, annotator: Annotator) -> Message:
    annotator.token, annotator.revoked_at = new_token(), None
    annotator.save(update_fields=["token", "revoked_at"])
    return _log(viewer, Message("Made a new link for {name} in {campaign}.", **_names(annotator)))


@organiser_action
def return_batch(viewer: Viewer, annotator: Annotator) -> Message:
    lock_pool(annotator.campaign)
    abandon(annotator.batches.all())
    names = _names(annotator)
    return _log(viewer, Message("Returned the batch of {name} in {campaign} to the pool.", **names))


@organiser_action
def rule(viewer: Viewer, annotator: Annotator, counts: bool | None) -> Message:
    """Count their ratings or leave them out, whatever their test says; None follows the test."""
    names = _names(annotator)
    if counts is None:
        message = Message("Let the reliability test decide on {name} in {campaign}.", **names)
    elif counts:
        message = Message("Counted the answers of {name} in {campaign}.", **names)
    else:
        message = Message("Left out the answers of {name} in {campaign}.", **names)
    set_standing(annotator, ruling=counts)
    return _log(viewer, message)


def _names(annotator: Annotator) -> dict[str, str]:
    return {"name": annotator.name, "campaign": annotator.campaign.name}


def _log(viewer: Viewer, message: Message) -> Message:
    record(viewer.task, viewer.account, message)
    return message

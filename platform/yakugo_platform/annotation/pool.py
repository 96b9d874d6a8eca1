"""Handing batches out, and asking again for what was left undone or does not count.

No answer is ever deleted: work goes back to the pool as a new batch, a replacement.
"""

from collections.abc import Iterable
from datetime import timedelta
from itertools import groupby, islice
from operator import attrgetter

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Annotator, Batch, Campaign, Item
from yakugo_platform.annotation.registry import PROTOCOLS, Screen

ABANDONED_AFTER = timedelta(hours=24)


def add_batches(campaign: Campaign, batches: Iterable[tuple[int, list[Screen]]]) -> None:
    """Put batches in the pool, each given as its group and its screens of unsaved items."""
    remaining = iter(batches)
    while chunk := list(islice(remaining, 50)):
        _store([(Batch(campaign=campaign, group=group), screens) for group, screens in chunk])


def screens_of(batch: Batch) -> list[Screen]:
    items = batch.items.order_by("screen", "side")
    return [list(screen) for _, screen in groupby(items, attrgetter("screen"))]


def lock_pool(campaign: Campaign) -> None:
    """Make other changes to this campaign's pool wait for the current transaction."""
    Campaign.objects.select_for_update(no_key=True).values("pk").get(pk=campaign.pk)


def hold_answers(**campaigns: object) -> None:
    """Wait for answers that are being saved, and make later ones wait for this transaction.

    The keywords filter campaigns. A save locks only its annotator, and then checks that they may
    work, so saves never queue behind each other.
    """
    annotators = Annotator.objects.filter(campaign__in=Campaign.objects.filter(**campaigns))
    list(annotators.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def take_batch(annotator: Annotator) -> Batch | None:
    """The batch that they have yet to finish, or else a new one if there is any for them."""
    campaign = annotator.campaign
    lock_pool(campaign)
    if current := unfinished(annotator.batches.all()).first():
        return current
    if annotator.is_left_out:
        return None
    eligible = _open_to(annotator).filter(annotator=None)
    eligible = eligible.order_by(F("origin_id").asc(nulls_last=True), "pk")
    if not (batch := eligible.first()):
        # Only now, so that a long pause costs no second rating while there is other work.
        abandon(_idle(campaign.batches.all()))
        if not (batch := eligible.first()):
            return None
    batch.annotator = annotator
    batch.number = annotator.batches.count() + 1
    batch.active_at = timezone.now()
    batch.save(update_fields=["annotator", "number", "active_at"])
    return batch


def has_batch_for(annotator: Annotator) -> bool:
    """Whether asking for a new one could succeed."""
    batches = _open_to(annotator)
    found = batches.filter(annotator=None) | under_way(_idle(batches))
    return not annotator.is_left_out and found.exists()


def _open_to(annotator: Annotator) -> QuerySet[Batch]:
    return annotator.campaign.batches.exclude(group__in=annotator.batches.values("group"))


def _idle(batches: QuerySet[Batch]) -> QuerySet[Batch]:
    return batches.filter(active_at__lt=timezone.now() - ABANDONED_AFTER)


def under_way(batches: QuerySet[Batch]) -> QuerySet[Batch]:
    return unfinished(batches).filter(annotator__isnull=False, is_abandoned=False)


def unfinished(batches: QuerySet[Batch]) -> QuerySet[Batch]:
    return batches.filter(answered__lt=F("screens"))


def abandon(batches: QuerySet[Batch]) -> None:
    """Offer others what is unanswered in these batches. The pool must be locked."""
    for batch in under_way(batches):
        set_abandoned(batch, True)


def set_abandoned(batch: Batch, is_abandoned: bool) -> None:
    batch.is_abandoned = is_abandoned
    batch.save(update_fields=["is_abandoned"])
    restock(batch)


def restock(batch: Batch) -> None:
    """Make the pool hold just what this batch still owes. The pool must be locked."""
    batch.replacements.filter(annotator=None).delete()
    is_left_out = batch.annotator is not None and batch.annotator.is_left_out
    if not (is_left_out or batch.is_abandoned):
        return
    taken = set().union(*batch.replacements.values_list("covers", flat=True))
    owed = {
        position: screen
        for position, screen in enumerate(screens_of(batch))
        if position not in taken
        and any(item.kind == Kind.output for item in screen)
        and (is_left_out or not screen[0].stamp)
    }
    if owed:
        campaign = batch.campaign
        replacement = Batch(campaign=campaign, group=batch.group, origin=batch, covers=list(owed))
        _store([(replacement, PROTOCOLS[campaign.protocol].again(campaign, list(owed.values())))])


def _store(batches: list[tuple[Batch, list[Screen]]]) -> None:
    for batch, screens in batches:
        batch.screens = len(screens)
    Batch.objects.bulk_create(batch for batch, _ in batches)
    items = []
    for batch, screens in batches:
        for position, screen in enumerate(screens):
            for side, item in enumerate(screen):
                item.batch_id, item.screen, item.side = batch.pk, position, side
                items.append(item)
    Item.objects.bulk_create(items)

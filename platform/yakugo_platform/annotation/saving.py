"""Saving the answers to one screen."""

import time
from typing import Annotated, Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from pydantic import BaseModel, Field

from yakugo.messages import InputError
from yakugo_platform.annotation.models import Annotator, Batch, Item
from yakugo_platform.annotation.pool import lock_pool, set_abandoned
from yakugo_platform.annotation.registry import PROTOCOLS, Screen
from yakugo_platform.annotation.standing import check_reliability
from yakugo_platform.refusals import Forbidden

# Any longer on one screen was a pause.
LONGEST_SECONDS = 300
Position = Annotated[int, Field(ge=0, lt=2**31)]


class Reply(BaseModel, strict=True):
    """What a browser sends for one screen."""

    batch: Position
    screen: Position
    answers: list[Any]
    stamp: str = Field(pattern=r"^[0-9A-Za-z-]{1,40}$")
    """Made up for this reply, so that it is known if it comes again."""
    replaces: str = ""
    """The stamp of the answer that the browser was showing, if any."""
    seconds: float = Field(0, ge=0, allow_inf_nan=False)


class Stale(Exception):
    """The screen has an answer that the reply's sender had not seen."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen


def invited(token: str) -> Annotator:
    """The holder of a link, if they may work now."""
    annotators = Annotator.objects.select_related("campaign__test_set__track__task")
    annotator = annotators.filter(token=token, revoked_at=None).first()
    if annotator is None:
        raise Forbidden("This link does not work any more. Ask the organisers for a new one.")
    if annotator.campaign.closed_at or annotator.campaign.task.frozen_at:
        raise Forbidden("This campaign is closed, and takes no more answers.")
    return annotator


def save_reply(token: str, reply: Reply) -> None:
    annotator = invited(token)
    protocol = PROTOCOLS[annotator.campaign.protocol]
    with transaction.atomic():
        batch = annotator.batches.select_for_update(no_key=True).filter(number=reply.batch).first()
        screen = list(batch.items.filter(screen=reply.screen).order_by("side")) if batch else []
        if not screen or len(screen) != len(reply.answers):
            raise InputError("This answer fits none of your items. Reload the page.")
        if screen[0].stamp not in (reply.stamp, reply.replaces):
            raise Stale(screen)
        if screen[0].stamp != reply.stamp:
            seconds = min(reply.seconds, LONGEST_SECONDS)
            for item, answer in zip(screen, reply.answers, strict=True):
                Item.objects.filter(pk=item.pk).update(
                    **protocol.clean(item, answer),
                    stamp=reply.stamp,
                    answered_at=time.time(),
                    seconds=item.seconds + seconds / len(screen),
                )
            batch.answered += not screen[0].stamp
            Batch.objects.filter(pk=batch.pk).update(
                answered=batch.answered,
                saves=F("saves") + 1,
                seconds=F("seconds") + seconds,
                active_at=timezone.now(),
            )
    if batch.is_abandoned:
        with transaction.atomic():
            lock_pool(annotator.campaign)
            set_abandoned(batch, False)
    if batch.is_finished and protocol.has_controls:
        check_reliability(annotator)

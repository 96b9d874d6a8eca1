"""Saving the answers to one screen.

It is three statements of plain SQL: building them with the ORM took most of a request's time.
"""

from typing import Annotated, Any, cast

from django.db import connection, transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from yakugo.messages import InputError
from yakugo_platform.annotation.models import Annotator, Batch, Item
from yakugo_platform.annotation.pool import lock_pool, set_abandoned
from yakugo_platform.annotation.registry import PROTOCOLS, Screen
from yakugo_platform.annotation.reliability import check_reliability
from yakugo_platform.refusals import Forbidden

# Any longer on one screen was a pause.
LONGEST_SECONDS = 300

FIND_SCREEN = """
    SELECT item.*, campaign.protocol
    FROM annotation_annotator annotator
    JOIN annotation_campaign campaign ON campaign.id = annotator.campaign_id
    JOIN tasks_testset test_set ON test_set.id = campaign.test_set_id
    JOIN tasks_track track ON track.id = test_set.track_id
    JOIN tasks_task task ON task.id = track.task_id
    JOIN annotation_batch batch ON batch.annotator_id = annotator.id
    JOIN annotation_item item ON item.batch_id = batch.id
    WHERE annotator.token = %s AND batch.number = %s AND item.screen = %s
        AND COALESCE(annotator.revoked_at, campaign.closed_at, task.frozen_at) IS NULL
    ORDER BY item.side
"""
ANSWER_ITEM = """
    UPDATE annotation_item
    SET score = %s, data = %s, stamp = %s, answered_at = %s, seconds = seconds + %s
    WHERE id = %s AND stamp = %s
"""
COUNT_SAVE = """
    UPDATE annotation_batch
    SET answered = answered + %s, saves = saves + 1, seconds = seconds + %s, active_at = %s
    WHERE id = %s
    RETURNING answered = screens OR is_abandoned
"""

Position = Annotated[int, Field(ge=0, lt=2**31)]


class Reply(BaseModel, strict=True):
    """What a browser sends for one screen."""

    batch: Position
    screen: Position
    answers: list[Any]
    stamp: str = Field(pattern=r"^[0-9A-Za-z-]{1,40}$")
    """Made up for this reply, so that it is known if it comes again."""
    replaces: str = Field("", pattern=r"^[0-9A-Za-z-]{0,40}$")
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
    screen = list(Item.objects.raw(FIND_SCREEN, [token, reply.batch, reply.screen]))
    if not screen or len(screen) != len(reply.answers):
        invited(token)
        raise InputError("This answer fits none of your items. Reload the page.")
    protocol = PROTOCOLS[vars(screen[0])["protocol"]]
    answers = list(map(protocol.clean, screen, reply.answers))
    try:
        must_follow_up = _write(screen, answers, reply)
    except Stale:
        for item in screen:
            item.refresh_from_db()
        if screen[0].stamp != reply.stamp:
            raise
        # It came before, and that request may have died halfway.
        must_follow_up = True
    if must_follow_up:
        _follow_up(Batch.objects.select_related("annotator__campaign").get(pk=screen[0].batch_id))


def _write(screen: Screen, answers: list[dict[str, Any]], reply: Reply) -> bool:
    """Store the answers, and say whether their batch is finished or was abandoned."""
    seconds, now = min(reply.seconds, LONGEST_SECONDS), timezone.now()
    with transaction.atomic(), connection.cursor() as cursor:
        for item, answer in zip(screen, answers, strict=True):
            data = Item._meta.get_field("data").get_db_prep_save(answer.get("data"), connection)
            values = [
                answer.get("score"),
                data,
                reply.stamp,
                now.timestamp(),
                seconds / len(screen),
            ]
            cursor.execute(ANSWER_ITEM, [*values, item.pk, reply.replaces])
            if not cursor.rowcount:
                raise Stale(screen)
        active_at = connection.ops.adapt_datetimefield_value(now)
        cursor.execute(COUNT_SAVE, [int(not reply.replaces), seconds, active_at, item.batch_id])
        return bool(cursor.fetchone()[0])


def _follow_up(batch: Batch) -> None:
    annotator = cast(Annotator, batch.annotator)
    if batch.is_abandoned:
        with transaction.atomic():
            lock_pool(annotator.campaign)
            set_abandoned(batch, False)
    if batch.is_finished and PROTOCOLS[annotator.campaign.protocol].has_controls:
        check_reliability(annotator)

"""Saving the answers to one screen.

It is plain SQL: building the statements with the ORM took most of a request's time.
"""

import json
from typing import Annotated, Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from pydantic import BaseModel, Field

from yakugo.messages import InputError
from yakugo_platform.annotation.models import Annotator, Batch, Campaign, Item
from yakugo_platform.annotation.pool import lock_pool, set_abandoned
from yakugo_platform.annotation.registry import PROTOCOLS, Protocol, Screen
from yakugo_platform.annotation.reliability import check_reliability, has_untested_pairs, may_decide
from yakugo_platform.annotation.writing import prompt_transaction
from yakugo_platform.refusals import Forbidden

LOCK_ANNOTATOR = "SELECT 1 FROM annotation_annotator WHERE token = %s FOR NO KEY UPDATE"
AT_WORK = """
    annotation_annotator annotator
    JOIN annotation_campaign campaign ON campaign.id = annotator.campaign_id
    JOIN tasks_testset test_set ON test_set.id = campaign.test_set_id
    JOIN tasks_track track ON track.id = test_set.track_id
    JOIN tasks_task task ON task.id = track.task_id AND annotator.token = %s
        AND COALESCE(annotator.revoked_at, campaign.closed_at, task.frozen_at) IS NULL
"""
FIND_SCREEN = f"""
    SELECT item.id, item.batch_id, item.sentence, item.kind, item.stamp,
        CAST(item.content AS text), annotator.id, campaign.id, campaign.protocol,
        CAST(campaign.options AS text),
        EXISTS (
            SELECT 1 FROM annotation_item copy
            WHERE copy.batch_id = batch.id AND copy.kind = 'degraded'
                AND copy.sentence = item.sentence AND copy.systems = item.systems
        )
    FROM {AT_WORK}
    JOIN annotation_batch batch ON batch.annotator_id = annotator.id
    JOIN annotation_item item ON item.batch_id = batch.id
    WHERE batch.number = %s AND item.screen = %s
    ORDER BY item.side
"""
COUNT_SAVE = f"""
    UPDATE annotation_batch
    SET answered = answered + %s, saves = saves + 1, seconds = seconds + %s, active_at = %s
    WHERE id = (SELECT batch_id FROM annotation_item WHERE id = %s AND stamp = %s)
        AND EXISTS (SELECT 1 FROM {AT_WORK})
    RETURNING answered = screens, is_abandoned
"""
ANSWER_ITEM = """
    UPDATE annotation_item
    SET score = %s, data = %s, stamp = %s, answered_at = %s, seconds = seconds + %s
    WHERE id = %s
"""

Position = Annotated[int, Field(ge=0, lt=2**31)]


class Reply(BaseModel, strict=True):
    """What a browser sends for one screen."""

    batch: Position
    screen: Position
    answers: list[Any]
    stamp: str = Field(pattern=r"^[0-9A-Za-z-]{1,40}$")
    """Made up for this reply, so that it is known if it comes again."""
    replaces: str = Field(default="", pattern=r"^[0-9A-Za-z-]{0,40}$")
    """The stamp of the answer that the browser was showing, if any."""
    seconds: float = Field(default=0, ge=0, allow_inf_nan=False)


class Stale(Exception):
    """The screen has an answer that the reply's sender had not seen."""

    def __init__(self, batch_id: int, screen: int) -> None:
        self.batch_id, self.screen = batch_id, screen


class Place(NamedTuple):
    """The screen that a reply is for. Its rows have only the fields that saving needs."""

    annotator_id: int
    campaign: Campaign
    screen: Screen
    is_paired: bool
    """Whether its batch has a degraded copy of one of its translations."""


class BatchState(NamedTuple):
    is_finished: bool
    is_abandoned: bool


def invited(token: str) -> Annotator:
    """The holder of a link, if they may work now."""
    annotators = Annotator.objects.select_related("campaign__test_set__track__task")
    annotator = annotators.filter(token=token, revoked_at=None).first()
    if annotator is None:
        raise Forbidden("This link does not work any more. Ask the organisers for a new one.")
    if not annotator.campaign.is_open:
        raise Forbidden("This campaign is closed, and takes no more answers.")
    return annotator


def save_reply(token: str, reply: Reply) -> None:
    """The answers are read and scored before any lock is taken, since that can take a while."""
    with connection.cursor() as cursor:
        annotator_id, campaign, screen, is_paired = _find(cursor, token, reply)
        if screen[0].stamp == reply.stamp:
            # It came before, and that request may have died halfway.
            batch = Batch.objects.get(pk=screen[0].batch_id)
            state: BatchState | None = BatchState(batch.is_finished, batch.is_abandoned)
        elif screen[0].stamp == reply.replaces:
            state = _write(cursor, token, campaign, screen, reply)
        else:
            raise Stale(screen[0].batch_id, reply.screen)
    if state is None:
        save_reply(token, reply)
        return
    if state.is_abandoned:
        with transaction.atomic():
            lock_pool(campaign)
            set_abandoned(Batch.objects.get(pk=screen[0].batch_id), False)
    decides = is_paired and may_decide(annotator_id, screen[0].batch_id)
    if decides or (any(state) and has_untested_pairs(annotator_id)):
        check_reliability(campaign, annotator_id)


def _find(cursor: CursorWrapper, token: str, reply: Reply) -> Place:
    cursor.execute(FIND_SCREEN, [token, reply.batch, reply.screen])
    rows = cursor.fetchall()
    if not rows or len(rows) != len(reply.answers):
        invited(token)
        raise InputError("This answer fits none of your items. Reload the page.")
    screen = [
        Item(pk, batch, sentence=sentence, kind=kind, stamp=stamp, content=json.loads(content))
        for pk, batch, sentence, kind, stamp, content, *_ in rows
    ]
    *_, annotator_id, campaign_id, protocol, options, _ = rows[0]
    campaign = Campaign(campaign_id, protocol=protocol, options=json.loads(options))
    return Place(annotator_id, campaign, screen, any(row[-1] for row in rows))


def _judged(
    protocol: Protocol, campaign: Campaign, item: Item, sent: Any
) -> tuple[float | None, str | None]:
    """An item's `score` and `data`."""
    answer = protocol.clean(item, sent)
    score = protocol.score(campaign, item, answer)
    if score is not None and not protocol.scale.holds(score):
        raise InputError("A score must lie in the range {scale}.", scale=str(protocol.scale))
    data = json.dumps(answer)
    if r"\u0000" in data.replace(r"\\", ""):  # PostgreSQL cannot store a NUL.
        raise InputError("This answer could not be read.")
    return score, None if answer == score else data


def _write(
    cursor: CursorWrapper, token: str, campaign: Campaign, screen: Screen, reply: Reply
) -> BatchState | None:
    """Store the answers, unless the screen was answered, or the work stopped, since it was read."""
    protocol = PROTOCOLS[campaign.protocol]
    answers = [
        _judged(protocol, campaign, *each) for each in zip(screen, reply.answers, strict=True)
    ]
    seconds = min(reply.seconds, protocol.longest_seconds * len({it.sentence for it in screen}))
    now = timezone.now()
    counts = (int(not reply.replaces), seconds, connection.ops.adapt_datetimefield_value(now))
    shared = (reply.stamp, now.timestamp(), seconds / len(screen))
    rows = [(*answer, *shared, item.pk) for item, answer in zip(screen, answers, strict=True)]
    with prompt_transaction():
        # Locked first, so that the next statement sees any closing or freeze: see `hold_answers`.
        if connection.features.has_select_for_update:
            cursor.execute(LOCK_ANNOTATOR, [token])
        cursor.execute(COUNT_SAVE, [*counts, screen[0].pk, reply.replaces, token])
        if not (counted := cursor.fetchall()):
            return None
        cursor.executemany(ANSWER_ITEM, rows)
    return BatchState(*counted[0])

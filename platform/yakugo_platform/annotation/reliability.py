"""Whether an annotator's ratings count: by the reliability test, unless an organiser rules."""

from dataclasses import asdict

from django.db import connection, transaction

from yakugo.ratings.controls import PAIRS_NEEDED
from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Annotator, Campaign, Item
from yakugo_platform.annotation.pool import lock_pool, restock
from yakugo_platform.annotation.ratings import ratings_by
from yakugo_platform.tasks.changes import update

COUNT_COPIES = """
    SELECT batch.id, COUNT(item.score)
    FROM annotation_batch batch
    JOIN annotation_item item ON item.batch_id = batch.id AND item.kind = 'degraded'
    WHERE batch.annotator_id = %s
    GROUP BY batch.id
"""


def can_test(campaign: Campaign) -> bool:
    """As `Plan.can_test` said of it."""
    first = campaign.batches.order_by("pk").values("pk")[:1]
    return Item.objects.filter(batch__in=first, kind=Kind.degraded).count() >= PAIRS_NEEDED


def may_decide(annotator_id: int, batch_id: int) -> bool:
    """Whether a pair in this batch could be part of a test. It saves running one at each answer."""
    with connection.cursor() as cursor:
        cursor.execute(COUNT_COPIES, [annotator_id])
        copies = dict(cursor.fetchall())
    in_short_batches = sum(count for count in copies.values() if count < PAIRS_NEEDED)
    return max(copies[batch_id], in_short_batches) >= PAIRS_NEEDED


def check_reliability(annotator: Annotator) -> None:
    """Give them the verdict that the results, and `yakugo rank`, reach on the same ratings."""
    from yakugo.ratings.reliability import reliability  # It loads SciPy.

    with transaction.atomic():
        # So that the last verdict to be stored is that of the latest ratings.
        lock_pool(annotator.campaign)
        (found,) = reliability(ratings_by(annotator))
        set_standing(annotator, verdict=found.verdict, reliability=asdict(found))


@transaction.atomic
def set_standing(annotator: Annotator, **fields: object) -> None:
    """Change their verdict or ruling, and with it whether their items are in the pool."""
    lock_pool(annotator.campaign)
    annotator.refresh_from_db(fields=["verdict", "reliability", "ruling"])
    was_left_out = annotator.is_left_out
    update(annotator, **fields)
    if annotator.is_left_out != was_left_out:
        for batch in annotator.batches.all():
            restock(batch)

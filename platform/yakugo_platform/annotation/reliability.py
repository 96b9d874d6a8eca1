"""Whether an annotator's ratings count: by the reliability test, unless an organiser rules."""

from dataclasses import asdict

from django.db import connection, transaction

from yakugo.ratings.controls import PAIRS_NEEDED
from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Annotator, Campaign, Item
from yakugo_platform.annotation.pool import lock_pool, restock
from yakugo_platform.annotation.ratings import ratings_by
from yakugo_platform.tasks.changes import update

COUNT_PAIRS = """
    SELECT batch.id, COUNT(DISTINCT copy.id)
    FROM annotation_batch batch
    JOIN annotation_item copy ON copy.batch_id = batch.id AND copy.kind = 'degraded'
    JOIN annotation_item twin ON twin.batch_id = batch.id AND twin.kind = 'output'
        AND twin.sentence = copy.sentence AND twin.systems = copy.systems
    WHERE batch.annotator_id = %s AND copy.score IS NOT NULL AND twin.score IS NOT NULL
    GROUP BY batch.id
"""


def can_test(campaign: Campaign) -> bool:
    """As `Plan.can_test` said of it."""
    first = campaign.batches.order_by("pk").values("pk")[:1]
    return Item.objects.filter(batch__in=first, kind=Kind.degraded).count() >= PAIRS_NEEDED


def may_decide(annotator_id: int, batch_id: int) -> bool:
    """Whether a pair in this batch could be part of a test. It saves running one at each answer."""
    pairs = _pairs(annotator_id)
    in_short_batches = sum(count for count in pairs.values() if count < PAIRS_NEEDED)
    return max(pairs.get(batch_id, 0), in_short_batches) >= PAIRS_NEEDED


def has_untested_pairs(annotator: Annotator) -> bool:
    return sum(_pairs(annotator.pk).values()) != (annotator.reliability or {}).get("pairs", 0)


def _pairs(annotator_id: int) -> dict[int, int]:
    """In each of their batches, how many degraded copies are answered, as are their twins."""
    with connection.cursor() as cursor:
        cursor.execute(COUNT_PAIRS, [annotator_id])
        return dict(cursor.fetchall())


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

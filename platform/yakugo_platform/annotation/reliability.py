"""Whether an annotator's ratings count: by the reliability test, unless an organiser rules."""

import json
from dataclasses import asdict
from typing import Any

from django.db import connection, transaction

from yakugo.ratings.controls import PAIRS_NEEDED
from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Annotator, Campaign, Item
from yakugo_platform.annotation.pool import lock_pool, restock
from yakugo_platform.annotation.ratings import ratings_by
from yakugo_platform.annotation.writing import prompt_transaction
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
LAST_TEST = "SELECT CAST(reliability AS text) FROM annotation_annotator WHERE id = %s"
COUNT_SAVES = "SELECT SUM(saves) FROM annotation_batch WHERE annotator_id = %s"
STORE_TEST = f"""
    UPDATE annotation_annotator SET verdict = %s, reliability = %s
    WHERE id = %s AND (verdict = 'unreliable') = %s AND ({COUNT_SAVES}) = %s
    RETURNING id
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


def has_untested_pairs(annotator_id: int) -> bool:
    tested = json.loads(_rows(LAST_TEST, annotator_id)[0][0] or "{}").get("pairs", 0)
    return sum(_pairs(annotator_id).values()) != tested


def _pairs(annotator_id: int) -> dict[int, int]:
    """In each of their batches, how many degraded copies are answered, as are their twins."""
    return dict(_rows(COUNT_PAIRS, annotator_id))


def _rows(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


def check_reliability(campaign: Campaign, annotator_id: int) -> None:
    """Give them the verdict that the results, and `yakugo rank`, reach on the same ratings.

    The test holds no lock, unless it changes who is left out, or another answer overtakes it.
    """
    ((saves,),) = _rows(COUNT_SAVES, annotator_id)
    found = _test(campaign, annotator_id)
    verdict = str(found["verdict"])
    conditions = (annotator_id, verdict == Annotator.Verdict.UNRELIABLE, annotator_id, saves)
    with prompt_transaction():
        # So that the last verdict to be stored is that of the latest ratings.
        if connection.features.has_select_for_update:
            lock_pool(campaign)
        if not _rows(STORE_TEST, verdict, json.dumps(found), *conditions):
            found = _test(campaign, annotator_id)
            annotator = Annotator.objects.get(pk=annotator_id)
            set_standing(annotator, verdict=found["verdict"], reliability=found)


def _test(campaign: Campaign, annotator_id: int) -> dict[str, Any]:
    from yakugo.ratings.reliability import reliability  # It loads SciPy.

    (found,) = reliability(ratings_by(campaign, annotator_id))
    return asdict(found)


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

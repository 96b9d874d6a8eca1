"""Whether an annotator's ratings count: by the reliability test, unless an organiser rules."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import F

from yakugo_platform.annotation.models import Annotator
from yakugo_platform.annotation.pool import lock_pool, restock
from yakugo_platform.annotation.ratings import ratings_in


def check_reliability(annotator: Annotator) -> None:
    """Test them on all the batches that they have finished."""
    from yakugo.ratings.reliability import reliability  # It loads SciPy.

    (found,) = reliability(ratings_in(annotator.batches.filter(answered=F("screens"))))
    set_standing(annotator, verdict=found.verdict, reliability=asdict(found))


@transaction.atomic
def set_standing(annotator: Annotator, **fields: object) -> None:
    """Change their verdict or ruling, and with it whether their items are in the pool."""
    lock_pool(annotator.campaign)
    annotator.refresh_from_db(fields=["verdict", "ruling"])
    was_left_out = annotator.is_left_out
    for name, value in fields.items():
        setattr(annotator, name, value)
    annotator.save(update_fields=fields)
    if annotator.is_left_out != was_left_out:
        for batch in annotator.batches.all():
            restock(batch)

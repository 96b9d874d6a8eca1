"""How many ratings each system has."""

from collections import Counter
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, F, Min, Q

from yakugo.ratings.model import Kind
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.ratings import left_out, revision


class Coverage(NamedTuple):
    system: str
    ratings: int
    rated: int
    """Sentences with a rating that counts."""
    complete: int
    """Sentences with as many as were asked for."""


def coverage(campaign: Campaign) -> list[Coverage]:
    key = f"coverage:{campaign.pk}:{revision(campaign)}"
    if (found := cache.get(key)) is None:
        cache.set(key, found := _count(campaign))
    return found


def _count(campaign: Campaign) -> list[Coverage]:
    copies = _copies(campaign)
    outputs = Item.objects.filter(batch__in=copies, kind=Kind.output, score__isnull=False)
    ratings: Counter[tuple[str, int]] = Counter()
    for batch, writers, sentence in outputs.values_list("batch", "systems", "sentence"):
        ratings[writers, sentence] += copies[batch]
    counts: dict[str, list[int]] = {system.name: [] for system in campaign.systems.all()}
    for (writers, _), count in ratings.items():
        for name in writers.split("\n"):
            counts[name].append(count)
    wanted = campaign.options["ratings_each"]
    return [
        Coverage(name, sum(each), len(each), sum(count >= wanted for count in each))
        for name, each in counts.items()
    ]


def _copies(campaign: Campaign) -> dict[int, int]:
    """The batches to read, and how many each stands for: a group's whole ones are all alike."""
    counted = campaign.batches.filter(answered__gt=0).exclude(annotator__in=left_out(campaign))
    is_whole = Q(origin=None, answered=F("screens"))
    whole = counted.filter(is_whole).values("group").annotate(first=Min("pk"), copies=Count("pk"))
    others = counted.exclude(is_whole).values_list("pk", flat=True)
    return dict(whole.values_list("first", "copies")) | dict.fromkeys(others, 1)

"""Pages of a filtered list that tagging shortens as it is read."""

from bisect import bisect_left
from dataclasses import dataclass

PER_PAGE = 20


@dataclass(frozen=True)
class Page:
    """Places are in the whole list, which tagging leaves alone, so Next can skip nothing."""

    places: list[int]
    before: int
    total: int
    previous: int | None
    next: int | None


def page_from(matching: list[int], start: int) -> Page:
    """Of the places that pass the filter, those from `start` on, or else the last few."""
    before = bisect_left(matching, start)
    if before == len(matching):
        before = max(before - PER_PAGE, 0)
    after = before + PER_PAGE
    return Page(
        matching[before:after],
        before,
        len(matching),
        previous=matching[max(before - PER_PAGE, 0)] if before else None,
        next=matching[after] if after < len(matching) else None,
    )

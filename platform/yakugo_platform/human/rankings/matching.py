"""Which entry each system of some imported ratings is."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from yakugo_platform.human.models import REFERENCE
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet

Matches = dict[str, int | str | None]
LATEST_OFFERED = 100


def match_systems(test_set: TestSet, names: Iterable[str], known: Matches) -> Matches:
    """`known`, and a match by name for each new system. Where several teams fit, there is none."""
    from yakugo.correlation.correlate import is_reference_name

    by_name = _entries_by_name(test_set)
    matches = dict(known)
    for name in names:
        if name in matches:
            continue
        entry = by_name.get(_folded(name))
        if entry is None:
            matches[name] = REFERENCE if is_reference_name(name) else None
        else:
            matches[name] = None if entry in matches.values() else entry
    return matches


def candidates(test_set: TestSet) -> QuerySet[Submission]:
    entries = test_set.submissions.exclude(status=Submission.Status.FAILED)
    return entries.select_related("team").order_by("team__name", "pk")


def likely_entries(test_set: TestSet, matches: Matches) -> QuerySet[Submission]:
    """Few enough for a menu: those matched, ranked or put forward, and the latest."""
    entries = candidates(test_set)
    ids = [match for match in matches.values() if isinstance(match, int)]
    ids += test_set.submissions.ranked_ids()
    ids += entries.order_by("-pk").values_list("pk", flat=True)[:LATEST_OFFERED]
    return entries.filter(Q(pk__in=ids) | Q(for_human_evaluation=True))


def _entries_by_name(test_set: TestSet) -> dict[str, int]:
    named: dict[str, list[Submission]] = defaultdict(list)
    for entry in candidates(test_set):
        if not (entry.withdrawn_at or entry.disqualification):
            for name in {str(entry), entry.name, entry.team.name if entry.team else entry.name}:
                named[_folded(name)].append(entry)
    return {
        name: max(entries, key=lambda e: (e.for_human_evaluation, e.is_chosen, e.pk)).pk
        for name, entries in named.items()
        if len({entry.team_id for entry in entries}) == 1
    }


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())

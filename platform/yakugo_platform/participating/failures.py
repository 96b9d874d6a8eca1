"""An output's failing sentences, for a check and an entry alike: as a page, and as rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator

from yakugo.diagnosis.failures import Diagnosis
from yakugo.tables import to_csv
from yakugo_platform.participating import report
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.metrics import segments_per_page

SENTENCES_PER_PAGE = 50


def browse(
    test_set: TestSet,
    lines: list[str],
    query: Mapping[str, Any],
    with_references: bool = False,
    pasted: Sequence[int] | None = None,
) -> dict[str, Any]:
    """For `submissions/sentences.html`: those that `show`, `term` and `page` choose."""
    diagnosis, term = report.diagnose(test_set, lines), query.get("term")
    failures = [
        (index, any(miss.near for miss in chosen))
        for index, misses in diagnosis.failures
        if (chosen := [miss for miss in misses if not term or miss.term == term])
    ]
    near = [index for index, is_near in failures if is_near]
    selections = {
        "failing": near + [index for index, is_near in failures if not is_near],
        "near": near,
        "pasted": pasted or [],
        "all": range(len(lines)),
    }
    shown = query["show"] if query.get("show") in selections else "failing"
    size = segments_per_page(test_set, SENTENCES_PER_PAGE)
    page = Paginator(selections[shown], size).get_page(query.get("page"))
    return {
        "diagnosis": diagnosis,
        "causes": report.named_causes(diagnosis),
        "selections": selections,
        "shown": shown,
        "term": term,
        "page": page,
        "sentences": report.sentence_cards(test_set, lines, page, with_references),
    }


def miss_rows(diagnosis: Diagnosis, lines: list[str]) -> list[dict[str, Any]]:
    """Every missed term, near misses first."""
    rows = [
        {
            "line": index + 1,
            "term": term,
            "found": lines[index][near.start : near.end] if near else None,
            "causes": list(near.causes) if near else [],
        }
        for index, misses in diagnosis.failures
        for term, near in misses
    ]
    return sorted(rows, key=lambda row: row["found"] is None)


def misses_csv(test_set: TestSet, lines: list[str]) -> str:
    misses = miss_rows(report.diagnose(test_set, lines), lines)
    rows = (row | {"causes": ", ".join(row["causes"])} for row in misses)
    return to_csv(["line", "term", "found", "causes"], rows)

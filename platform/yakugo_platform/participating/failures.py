"""An output's failing sentences, for a check and an entry alike: as a page, and as rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator

from yakugo.diagnosis.failures import Diagnosis
from yakugo.tables import to_csv
from yakugo.terms import shown
from yakugo_platform.participating import report
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms, texts_of
from yakugo_platform.web.metrics import segments_per_page

SENTENCES_PER_PAGE = 50


def browse(
    test_set: TestSet,
    lines: list[str],
    query: Mapping[str, Any],
    with_references: bool = False,
    pasted: Sequence[int] | None = None,
    scored_terms: bool = False,
) -> dict[str, Any]:
    """For `submissions/sentences.html`: those that `show`, `term` and `page` choose."""
    lists = texts_of(test_set).terms if scored_terms else given_terms(test_set).lists
    diagnosis, term = report.diagnose(test_set, lines, lists), query.get("term")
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
    kind = "scored" if scored_terms else report.kind_of_given_terms(test_set)
    default = "all" if kind == "none" else "failing"
    selected = query["show"] if query.get("show") in selections else default
    size = segments_per_page(test_set, SENTENCES_PER_PAGE)
    page = Paginator(selections[selected], size).get_page(query.get("page"))
    return {
        "diagnosis": diagnosis,
        "causes": report.named_causes(diagnosis),
        "selections": selections,
        "shown": selected,
        "term": term and shown(term),
        "kind_of_terms": kind,
        "most_missed": [(each, shown(each.term)) for each in diagnosis.most_missed()],
        "page": page,
        "sentences": report.sentence_cards(test_set, lines, lists, page, with_references),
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


def misses_csv(test_set: TestSet, lines: list[str], terms: report.Lists | None = None) -> str:
    misses = miss_rows(report.diagnose(test_set, lines, terms), lines)
    rows = (row | {"causes": ", ".join(row["causes"])} for row in misses)
    return to_csv(["line", "term", "found", "causes"], rows)

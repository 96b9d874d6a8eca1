"""Error profiles, spans against the term lists, and what post-edits did to terms and grades.

They tell of the reference and of the scored terms, and a category may be an annotator's own words.
So only organisers see them until the phase is released.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from yakugo.terms import shown
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.categories import category_title
from yakugo_platform.human.rankings import exports
from yakugo_platform.human.rankings.lookups import evaluation_context, find_standings
from yakugo_platform.human.rankings.stored import Stored
from yakugo_platform.human.rankings.visible import RatedSystem, Standings
from yakugo_platform.web.views import download, task_view


def _find(viewer: Viewer, pk: int) -> Standings:
    standings = find_standings(viewer, pk)
    if not viewer.may_read_all(standings.evaluation.test_set.phase):
        raise Http404
    return standings


def _chosen(request: HttpRequest, standings: Standings) -> RatedSystem | None:
    """By its label, since the viewer may not know its name."""
    return next((s for s in standings.systems if s.label == request.GET.get("system")), None)


def _page(request: HttpRequest, viewer: Viewer, standings: Standings, **more: object) -> Stored:
    context = evaluation_context(request, viewer, standings.evaluation)
    return context | {"figures": standings.figures, "systems": standings.systems, **more}


@task_view
def profiles(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    standings = _find(viewer, pk)
    rows = standings.labelled("errors")
    system = _chosen(request, standings)
    if system is None and rows:
        rated = {row["system"] for row in rows}
        system = min((s for s in standings.systems if s.label in rated), key=_is_reference)
    own = [row for row in rows if system and row["system"] == system.label]
    own = [r | {"value": category_title(r["value"])} if r["by"] == "category" else r for r in own]
    own.sort(key=lambda row: -row["per_100"])
    tables = {
        f"by_{by}": _with_bars([row for row in own if row["by"] == by])
        for by in ("severity", "category", "domain")
    }
    overall = _with_bars([row for row in rows if row["by"] == "all"])
    context = _page(request, viewer, standings, system=system, overall=overall, **tables)
    return render(request, "human/errors.html", context)


def _is_reference(system: RatedSystem) -> bool:
    return system.is_reference


def _with_bars(rows: list[Stored]) -> list[Stored]:
    """With the lengths in `human/stack.svg`: major errors, then minor ones, then any others."""
    longest = max((row["per_100"] for row in rows), default=0) or 1

    def length(row: Stored, count: int) -> str:
        return f"{100 * 100 * count / row['ratings'] / longest:.1f}%"

    return [
        row
        | {
            "major_per_100": 100 * row["major"] / row["ratings"],
            "minor_per_100": 100 * row["minor"] / row["ratings"],
            "bar": {
                "other": length(row, row["errors"]),
                "minor": length(row, row["major"] + row["minor"]),
                "major": length(row, row["major"]),
            },
        }
        for row in rows
    ]


@task_view
def terms(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    standings = _find(viewer, pk)
    shares = {"met_marked": "met", "missed_marked": "missed", "missed_named": "missed"}
    tables = _term_tables(request, standings, "terms", shares)
    return render(request, "human/terms.html", _page(request, viewer, standings, **tables))


@task_view
def edits(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    from yakugo.ratings.edit_figures import SMALL_EDIT

    standings = _find(viewer, pk)
    tables = _term_tables(request, standings, "edited_terms", {"removed": "met", "added": "missed"})
    context = _page(
        request,
        viewer,
        standings,
        plot=exports.grades_svg(standings),
        small_edit=SMALL_EDIT,
        **tables,
    )
    return render(request, "human/edits.html", context)


def _term_tables(
    request: HttpRequest, standings: Standings, key: str, shares: dict[str, str]
) -> Stored:
    """`shares` has the whole that each part is shown as a share of."""
    system = _chosen(request, standings)
    rows = [
        row | {f"{p}_share": 100 * row[p] / row[w] if row[w] else None for p, w in shares.items()}
        for row in standings.labelled(key)
    ]
    label = system.label if system else None
    totals = [row for row in rows if row["term"] is None]
    most = [r | {"term": shown(r["term"])} for r in rows if r["term"] and r["system"] == label]
    return {"system": system, "totals": totals, "most": most}


@task_view
def error_file(request: HttpRequest, viewer: Viewer, pk: int, name: str) -> HttpResponse:
    standings = _find(viewer, pk)
    stem, (_, export) = exports.file_stem(standings.evaluation), exports.ERROR_EXPORTS[name]
    return download(export(standings), f"{stem}-{name}")

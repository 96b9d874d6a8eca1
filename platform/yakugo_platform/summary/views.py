from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.summary.columns import (
    Figures,
    figure_columns,
    headings,
    in_parts,
    order_sentence,
)
from yakugo_platform.summary.defaults import completed
from yakugo_platform.summary.exports import EXPORTS, summary_file
from yakugo_platform.summary.forms import LayoutForm
from yakugo_platform.summary.gains import Gains
from yakugo_platform.summary.layout import Layout, set_layout, stored_layout
from yakugo_platform.summary.plot import panel_plots, whole_plot
from yakugo_platform.summary.table import Summary, of_phase
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.metrics import metric_title
from yakugo_platform.web.views import download, in_turn, organiser_view, task_view

MOST_ON_A_PAGE = 18
"""Columns of figures in one table."""


@task_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    every = list_test_sets(viewer.task)
    phases = list(dict.fromkeys(each.phase for each in every))
    context: dict[str, Any] = {"viewer": viewer, "phases": phases}
    if every:
        test_sets = of_phase(every, request.GET.get("phase"))
        context["phase"] = test_sets[0].phase
        if viewer.may_see_leaderboard(test_sets[0].phase):
            summary = Summary(viewer, test_sets)
            context |= _tables(summary) | _plots(Gains(summary), request.GET.get("metric"))
    return render(request, "summary/page.html", context)


def _tables(summary: Summary) -> dict[str, Any]:
    boards = {each.track.slug: each.get_absolute_url() for each in summary.test_sets}
    tables = [
        {
            "headings": headings(part),
            "columns": [(each, boards.get(each.track or "")) for each in part],
            "rows": list(zip(summary.entrants, zip(*map(_cells, part), strict=True), strict=True)),
        }
        for part in in_parts(figure_columns(summary), MOST_ON_A_PAGE)
    ]
    return {"summary": summary, "order": order_sentence(summary), "tables": tables}


def _cells(column: Figures) -> list[tuple[str, str]]:
    """Each one's classes and text."""
    kind, best = "" if column.track else "mean", column.best
    return [
        (kind, "–")
        if value is None
        else (kind + " strong" * (value == best), f"{value:z.{column.digits}f}")
        for value in column.values
    ]


def _plots(gains: Gains, wanted: str | None) -> dict[str, Any]:
    metric = gains.metric(wanted)
    return {
        "metric": metric,
        "metrics": [(key, metric_title(key)) for key in gains.metrics],
        "plots": panel_plots(gains.panels(metric), metric),
    }


@task_view
def file(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    test_sets = of_phase(list_test_sets(viewer.task), request.GET.get("phase"))
    name = f"{viewer.task.slug}-{test_sets[0].phase.slug}-summary.{kind}"
    if kind in EXPORTS:
        return download(summary_file(viewer, test_sets, kind), name)
    if kind != "svg":
        raise Http404
    gains = Gains(Summary(viewer, test_sets))
    metric = gains.metric(request.GET.get("metric"))
    return download(whole_plot(gains.panels(metric), metric), name)


@organiser_view
@in_turn
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    task = viewer.task
    if not (tracks := list(task.tracks.all())):
        raise InputError("Add a track first.")
    form = LayoutForm(request.POST or None, completed(stored_layout(task), tracks), tracks)
    if form.is_valid():
        with refusals_on(form):
            set_layout(
                task, viewer.account, Layout() if "defaults" in request.POST else form.layout()
            )
            messages.success(request, gettext("Saved."))
            return redirect("summary:page", task.slug)
    return render(request, "summary/edit.html", {"viewer": viewer, "form": form})

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from yakugo.metrics.catalog import METRICS
from yakugo.tables import Column
from yakugo_platform.access import Viewer
from yakugo_platform.leaderboard.board import Board, Row
from yakugo_platform.leaderboard.columns import (
    Sorting,
    figure_columns,
    interval_digits,
    name_columns,
)
from yakugo_platform.leaderboard.exports import EXPORTS, as_plot, axis_title, domains_csv, plotted
from yakugo_platform.lookups import find_viewer, list_test_sets, named_or_current
from yakugo_platform.submissions.domains import SMALLEST_BEFORE_RELEASE
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.metrics import metric_columns
from yakugo_platform.web.views import download, task_view


@task_view
def first_track(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if test_sets := list_test_sets(viewer.task):
        phases = [each for each in test_sets if each.track == test_sets[0].track]
        return redirect(named_or_current(phases, None))
    return redirect(viewer.task)


def page(request: HttpRequest, task: str, track: str) -> HttpResponse:
    """No `task_view`: its links need every test set, and this one is among them."""
    viewer = find_viewer(request.user, task)
    test_sets = list_test_sets(viewer.task)
    phases = [each for each in test_sets if each.track.slug == track]
    test_set = named_or_current(phases, request.GET.get("phase"))
    context: dict[str, Any] = {
        "viewer": viewer,
        "test_set": test_set,
        "tracks": [other for other in test_sets if other.phase == test_set.phase],
        "phases": phases,
        "allowance": viewer.allowance(test_set),
    }
    if viewer.may_see_leaderboard(test_set.phase):
        context |= _tables(request, Board(viewer, test_set))
    return render(request, "leaderboard/page.html", context)


def _tables(request: HttpRequest, board: Board) -> dict[str, Any]:
    # Counted first, so that a score that arrives meanwhile cannot end the page's polling early.
    counts = board.unscored()
    pending = sum(counts[status] for status in Submission.PENDING)
    figures = figure_columns(board)
    columns = name_columns() + figures
    sorting = Sorting.parse(request.GET.get("sort", ""), columns, board)
    newest_first = sorting.key == "rank"
    official = metric_columns(board.viewer, board.test_set)[0]

    def kind(column: Column) -> str:
        """A phone shows the official score, and any other that the table is sorted by."""
        if column.key == official.key:
            return "number main"
        if column in figures:
            return "number" if column.key == sorting.key else "number minor"
        return "" if column.key == "rank" else "name"

    def with_intervals(rows: Iterable[Row]) -> list[Row]:
        return [row | {"interval": row["intervals"][official.key]} for row in rows]

    page = board.unranked(
        request.GET.get("page"), sorting.key, newest_first or sorting.is_descending
    )
    return {
        "board": board,
        "pending": pending,
        "waiting": counts[Submission.Status.WAITING],
        "official": official,
        "interval_digits": interval_digits(official),
        "others": [(column, kind(column)) for column in figures[1:]],
        "explained": [METRICS[key] for key in board.metrics],
        "headings": [(c, sorting.after_click(c.key), kind(c)) for c in columns],
        "sorting": sorting,
        "rows": with_intervals(sorting.apply(board.rows)),
        "page": page,
        "unranked": with_intervals(page),
        "by_domain": board.domains and _by_domain(board, request.GET.get("metric"), sorting),
        "plotted": list(map(axis_title, plotted(board))),
        "plot": partial(as_plot, board),
    }


def _by_domain(board: Board, key: str | None, sorting: Sorting) -> dict[str, Any]:
    metrics = [column for column in figure_columns(board) if column.key in board.metrics]
    if not metrics:
        return {}
    metric = next((column for column in metrics if column.key == key), metrics[0])
    return {
        "metrics": metrics,
        "metric": metric,
        "rows": [
            (row, [metric.show(row["domains"].get(domain, {})) for domain in board.domains])
            for row in sorting.apply(board.rows)
        ],
        "domains": list(board.domains.items()),
        "smallest": not board.viewer.may_read_references(board.test_set.phase)
        and SMALLEST_BEFORE_RELEASE,
    }


@task_view
def file(request: HttpRequest, viewer: Viewer, test_set: TestSet, kind: str) -> HttpResponse:
    if kind not in EXPORTS:
        raise Http404
    board, name = Board(viewer, test_set), f"{viewer.task.slug}-{test_set.track.slug}"
    if kind == "csv" and request.GET.get("by") == "domain":
        return download(domains_csv(board), f"{name}-domains.csv")
    return download(EXPORTS[kind](board), f"{name}.{kind}")

"""The correlation page, of a task's own rankings or of a table of scores.

With `?file=NAME` or `?plot=METRIC`, the same address gives a download of the same choice.
"""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations import by_segment, display, exports, samples
from yakugo_platform.human.correlations.computing import correlation_of, everything
from yakugo_platform.human.correlations.jobs import correlate_segments, refresh_correlations
from yakugo_platform.human.correlations.score_tables import find_table, visible_tables
from yakugo_platform.human.rankings import sources
from yakugo_platform.human.rankings.lookups import awaited, update_rankings
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.human.rankings.visible import caveats_of, standings_of, visible_evaluations
from yakugo_platform.web.views import download, organiser_view, task_view

MOST_POINTS_DRAWN = 1000
"""On one page. Beyond it, the plots are only offered as downloads."""


@task_view
def of_rankings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.is_organiser:
        sources.adopt_campaigns(viewer.task)
    offered, asked = visible_evaluations(viewer), request.GET.getlist("ranking")
    if not offered and (tables := visible_tables(viewer)):
        return _table_page(request, viewer, tables[-1].pk, stands_in=True)
    chosen = samples.choose(offered, asked)
    human = "z" if request.GET.get("human") == "z" else "mean"
    is_simulated = any(each.is_simulated for each in chosen)
    context = {
        "viewer": viewer,
        "offered": offered,
        "chosen": chosen,
        "human": human,
        "is_simulated": is_simulated,
        "caveats": caveats_of(chosen),
        "is_waiting": update_rankings(request, viewer, offered),
    }
    template = "human/correlations.html"
    try:
        sample = samples.sample_of_rankings(standings_of(viewer, chosen), human)
    except InputError as refusal:
        return render(request, template, context | {"refusal": refusal.render(gettext)})
    stem = viewer.task.slug + "-simulated" * is_simulated
    return _respond(request, sample, stem, template, context)


@task_view
def of_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _table_page(request, viewer, pk, stands_in=False)


def _table_page(request: HttpRequest, viewer: Viewer, pk: int, stands_in: bool) -> HttpResponse:
    """A table `stands_in` for the task's own systems until one of their rankings can be seen."""
    table = find_table(viewer, pk)
    offered = samples.sample_of_table(table).tracks
    chosen = [track for track in offered if track in request.GET.getlist("track")] or offered
    context = {"viewer": viewer, "table": table, "offered": offered, "chosen": chosen}
    context |= {"stands_in": stands_in, "may_change": may_change(viewer)}
    sample = samples.sample_of_table(table, chosen)
    return _respond(request, sample, slugify(table.name, True), "human/table.html", context)


@organiser_view
def original_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    table = find_table(viewer, pk)
    return download(bytes(table.data), table.file_name)


def _respond(
    request: HttpRequest, sample: samples.Sample, stem: str, template: str, context: dict[str, Any]
) -> HttpResponse:
    viewer: Viewer = context["viewer"]
    task = viewer.task
    context["sample"] = sample
    if request.GET.get("file") == "translations.csv":
        return download(exports.translations_csv(viewer, sample), f"{stem}-translations.csv")
    if sample.is_being_scored or not sample.points:
        return render(request, template, context)
    if (metric := request.GET.get("plot")) is not None:
        if metric not in sample.metrics:
            raise Http404
        return download(exports.plot(sample, metric), f"{stem}-{slugify(metric, True)}.svg")
    if (name := request.GET.get("file")) is not None:
        return download(_file(viewer, sample, name), f"{stem}-{name}")
    correlation = correlation_of(task, sample)
    if correlation.result is None:
        # A job that is running may have passed over this row, so only a failure ends the wait.
        job = awaited(request, refresh_correlations, task.pk)
        context["job"] = job if job.reason else refresh_correlations.enqueue(task.pk)
    else:
        rows = display.metric_rows(sample, correlation.result)
        is_drawn = len(rows) * len(sample.points) <= MOST_POINTS_DRAWN
        context |= {
            "digest": correlation.digest,
            "tracks": [track["name"] for track in correlation.result["tracks"]],
            "rows": rows,
            "tests": display.metric_tests(sample, correlation.result),
            "verdicts": display.verdicts(sample, correlation.result),
            "too_few": all(row["too_few"] for row in rows),
            "plots": [
                (row, is_drawn and partial(exports.plot, sample, row["name"])) for row in rows
            ],
        }
    return render(request, template, context | _by_segment(request, viewer, sample))


def _file(viewer: Viewer, sample: samples.Sample, name: str) -> str:
    result = everything(viewer, sample)
    if name not in (offered := exports.exports_of(result)):
        raise Http404
    return offered[name](sample, result)


def _by_segment(request: HttpRequest, viewer: Viewer, sample: samples.Sample) -> dict[str, Any]:
    jobs = []
    tracks = by_segment.of_sample(
        viewer, sample, lambda each: jobs.append(awaited(request, correlate_segments, each.pk))
    )
    domains = sorted({part["domain"] for track in tracks for part in track.parts} - {""})
    domain = asked if (asked := request.GET.get("domain", "")) in domains else ""
    return {
        "segment_jobs": jobs,
        "awaits_segments": any(job.is_active for job in jobs),
        "domains": domains,
        "domain": domain,
        "segment_tracks": [display.segment_table(sample, track, domain) for track in tracks],
        "has_segments": any(track.parts for track in tracks),
    }

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from yakugo.ratings.scale import Scale
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import display, exports, publishing, sources
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.lookups import (
    evaluation_context,
    find_evaluation,
    find_standings,
)
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.human.rankings.visible import evaluations_of, standings_of
from yakugo_platform.web.views import download, organiser_view, task_view

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings

ANNOTATORS_PER_PAGE = 100
_VERDICT_ORDER = ("unreliable", "reliable", "unknown")


@task_view
def campaign(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    if viewer.is_organiser:
        sources.adopt_campaigns(viewer.task)
    evaluation = get_object_or_404(evaluations_of(viewer.task), campaign__id=pk)
    return redirect(find_evaluation(viewer, evaluation.pk))


@task_view
def ranking(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    context = evaluation_context(request, viewer, evaluation)
    for standings in standings_of(viewer, [evaluation]):
        context |= {
            "figures": standings.figures,
            "scale": standings.scale,
            "is_raw": standings.is_raw,
            "is_mean": standings.is_mean,
            "rows": display.ranking_rows(standings),
            "head_to_head": partial(display.head_to_head, standings),
            "labels": [system.label for system in standings.systems],
            "unmatched": [s.label for s in standings.systems if not (s.entry or s.is_reference)],
        }
    if viewer.is_organiser:
        context |= _for_organisers(viewer, evaluation)
    return render(request, "human/ranking.html", context)


def _for_organisers(viewer: Viewer, evaluation: Evaluation) -> dict[str, object]:
    may_publish = may_change(viewer, partial(publishing.require_publishable, evaluation))
    return {
        "shown": publishing.state_of(evaluation),
        "may_change": may_change(viewer),
        "may_publish": may_publish and evaluation.published != evaluation.ranking,
        "must_say_lines": evaluation.has_lines and not segment_lines(evaluation),
        "fits_appraise": _fits_appraise(evaluation),
    }


def _fits_appraise(evaluation: Evaluation) -> bool:
    return bool(evaluation.ranking) and Scale(**evaluation.ranking["scale"]).is_slider


@task_view
def ranking_file(request: HttpRequest, viewer: Viewer, pk: int, kind: str) -> HttpResponse:
    if kind not in exports.RANKING_EXPORTS:
        raise Http404
    standings = find_standings(viewer, pk)
    name = f"{exports.file_stem(standings.evaluation)}-human-ranking.{kind}"
    return download(exports.RANKING_EXPORTS[kind](standings), name)


@organiser_view
def annotators(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    rows = sorted(evaluation.annotators, key=lambda row: _VERDICT_ORDER.index(row["verdict"]))
    page = Paginator(rows, ANNOTATORS_PER_PAGE).get_page(request.GET.get("page"))
    context = evaluation_context(request, viewer, evaluation)
    context |= {"page": page, "fits_appraise": _fits_appraise(evaluation)}
    context["digits"] = Scale(**evaluation.ranking["scale"]).digits if evaluation.ranking else 1
    context["has_damage"] = any(row.get("found") is not None for row in rows)
    return render(request, "human/annotators.html", context)


@organiser_view
def ratings_file(
    request: HttpRequest, viewer: Viewer, pk: int, kind: str, extension: str = "csv"
) -> HttpResponse:
    from yakugo.ratings import writing, writing_post_edits, writing_spans

    writers: dict[str, Callable[[Ratings], str | bytes]] = {
        "yakugo.csv": writing.ratings_csv,
        "appraise.csv": writing.appraise_csv,
        "mqm.tsv": writing_spans.mqm_tsv,
        "pearmut.jsonl": writing_spans.pearmut_log,
        "mlqe-pe.zip": writing_post_edits.mlqe_zip,
    }
    if (ending := f"{kind}.{extension}") not in writers:
        raise Http404
    evaluation = find_evaluation(viewer, pk)
    read = sources.ratings_of if "everyone" in request.GET else exports.counted_ratings
    name = f"{exports.file_stem(evaluation)}-ratings-{ending}"
    ratings = read(evaluation)
    if extension == "zip" and not ratings.are_post_edits:
        raise Http404
    return download(writers[ending](ratings), name)


@organiser_view
def original_file(request: HttpRequest, viewer: Viewer, pk: int, file_id: int) -> HttpResponse:
    file = get_object_or_404(find_evaluation(viewer, pk).files, pk=file_id)
    return download(bytes(file.data), file.name)

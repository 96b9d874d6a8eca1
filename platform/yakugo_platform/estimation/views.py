from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from yakugo.messages import Message
from yakugo_platform.access import Viewer
from yakugo_platform.doubts.estimating import require_worker
from yakugo_platform.doubts.guesses import MOST_KEPT, is_offered
from yakugo_platform.estimation import offering, openings, trainings
from yakugo_platform.estimation.forms import TrainingForm
from yakugo_platform.estimation.jobs import fetch_estimator, order_campaign, train_estimator
from yakugo_platform.estimation.models import Opening
from yakugo_platform.human.rankings.sources import adopt_campaigns
from yakugo_platform.jobs.kinds import JobKind
from yakugo_platform.jobs.models import Job
from yakugo_platform.submissions.allowance import refusal_of
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, organiser_view

Decisions = Mapping[str, Callable[..., Message]]

ON_CHECKS: Decisions = {"on": offering.offer, "off": offering.withdraw_offer}
ON_OPENINGS: Decisions = {"retry": openings.retry_opening, "cancel": openings.cancel_opening}
ON_HEADS: Decisions = {
    "use": trainings.use_head,
    "shipped": trainings.use_shipped,
    "delete": trainings.delete_training,
}


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    adopt_campaigns(viewer.task)
    form = TrainingForm(viewer.task, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            trainings.start_training(viewer, **form.cleaned_data)
            messages.success(request, gettext("The training is queued."))
            return redirect(request.path)
    heads = _with_jobs(viewer.task.trainings.defer("head"), train_estimator)
    campaigns = _with_jobs(_openings(viewer), order_campaign)
    fetching = fetch_estimator.latest(viewer.task.pk)
    jobs = [fetching, *(job for _, job in heads + campaigns)]
    context = {
        "viewer": viewer,
        "form": form,
        "obstacle": refusal_of(require_worker),
        "is_offered": is_offered(viewer.task),
        "most_guesses": MOST_KEPT,
        "fetching": fetching,
        "heads": heads,
        "campaigns": campaigns,
        "is_live": any(job and job.is_active for job in jobs),
    }
    return render(request, "estimation/index.html", context)


@require_POST
@organiser_view
def decide_on_checks(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _decide(request, viewer, ON_CHECKS)


@require_POST
@organiser_view
def decide_on_opening(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _decide(request, viewer, ON_OPENINGS, get_object_or_404(_openings(viewer), pk=pk))


@require_POST
@organiser_view
def decide_on_head(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    training = get_object_or_404(viewer.task.trainings.defer("head"), pk=pk)
    return _decide(request, viewer, ON_HEADS, training)


@organiser_view
def head_file(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    training = get_object_or_404(viewer.task.trainings, pk=pk, report__isnull=False)
    return download(bytes(training.head), f"{viewer.task.slug}-{training}.zip")


def _decide(request: HttpRequest, viewer: Viewer, offered: Decisions, *row: Any) -> HttpResponse:
    if not (action := offered.get(request.POST.get("decision", ""))):
        raise Http404
    messages.success(request, action(viewer, *row).render(gettext))
    return redirect("estimation:index", viewer.task.slug)


def _openings(viewer: Viewer) -> QuerySet[Opening]:
    of_task = Opening.objects.filter(test_set__track__task=viewer.task)
    return of_task.select_related("test_set__track", "test_set__phase")


def _with_jobs(rows: QuerySet[Any], kind: JobKind) -> list[tuple[Any, Job | None]]:
    """The jobs are read first, so that none is shown as done beside a row without its result."""
    jobs = kind.latest_of(list(rows.values_list("pk", flat=True)))
    return [(row, jobs.get(row.pk)) for row in rows.order_by("-pk")]

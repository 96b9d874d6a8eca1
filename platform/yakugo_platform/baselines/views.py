from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.baselines.forms import RunForm
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.listing import listed_models, missing_needs
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.baselines.runs import cancel_run, start_runs
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import organiser_view

RUNS_PER_PAGE = 20


def _runs(viewer: Viewer) -> QuerySet[BaselineRun]:
    runs = BaselineRun.objects.filter(test_set__track__task=viewer.task).order_by("-pk")
    return runs.select_related("test_set__track", "test_set__phase", "submission")


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RunForm(viewer.task, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            start_runs(viewer, **form.cleaned_data)
            return redirect(request.path)
    page = Paginator(_runs(viewer), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    jobs = run_baseline.latest_of([run.pk for run in page])
    rows = [(run, jobs[run.pk]) for run in page]
    context = {
        "viewer": viewer,
        "form": form if listed_models() else None,
        "missing": missing_needs(),
        "page": page,
        "rows": rows,
        "is_live": any(
            job.is_active or (run.submission and run.submission.is_pending) for run, job in rows
        ),
    }
    return render(request, "baselines/index.html", context)


@require_POST
@organiser_view
def cancel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    cancel_run(viewer, get_object_or_404(_runs(viewer), pk=pk))
    return redirect("baselines:index", viewer.task.slug)

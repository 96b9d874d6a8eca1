from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.baselines.forms import RunForm
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.listing import missing_needs
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.baselines.runs import cancel_run, delete_run, run_again, start_runs
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import organiser_view

RUNS_PER_PAGE = 20


def _runs(viewer: Viewer) -> QuerySet[BaselineRun]:
    runs = BaselineRun.objects.filter(test_set__track__task=viewer.task).order_by("-pk")
    return runs.select_related("test_set__track", "test_set__phase", "submission")


def _chosen(request: HttpRequest, test_sets: list[TestSet]) -> TestSet | None:
    wanted = request.POST.get("test_set") or request.GET.get("test_set")
    found = next((one for one in test_sets if wanted in (None, str(one.pk))), None)
    if wanted and not found:
        raise Http404
    return found


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    of_task = TestSet.objects.filter(track__task=viewer.task)
    test_sets = list(of_task.select_related("track__task", "phase"))
    test_set = _chosen(request, test_sets)
    form = RunForm(test_set, request.POST or None) if test_set else None
    if test_set and form and form.is_valid():
        with refusals_on(form):
            start_runs(viewer, test_set, **form.cleaned_data)
            messages.success(request, _("The baseline is queued."))
            return redirect(f"{request.path}?test_set={test_set.pk}")
    page = Paginator(_runs(viewer), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    jobs = run_baseline.latest_of([run.pk for run in page])
    rows = [(run, jobs.get(run.pk)) for run in page]
    context = {
        "viewer": viewer,
        "form": form,
        "test_set": test_set,
        "test_sets": test_sets,
        "missing": missing_needs(),
        "page": page,
        "rows": rows,
        "is_live": any(
            (job and job.is_active) or (run.submission and run.submission.is_pending)
            for run, job in rows
        ),
    }
    return render(request, "baselines/index.html", context)


@require_POST
@organiser_view
def cancel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    if cancel_run(viewer, get_object_or_404(_runs(viewer), pk=pk)):
        messages.success(request, _("The baseline is cancelled."))
    else:
        messages.info(request, _("The baseline had already ended."))
    return redirect("baselines:index", viewer.task.slug)


@require_POST
@organiser_view
def retry(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    run_again(viewer, get_object_or_404(_runs(viewer), pk=pk))
    messages.success(request, _("The baseline is queued."))
    return redirect("baselines:index", viewer.task.slug)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    delete_run(viewer, get_object_or_404(_runs(viewer), pk=pk))
    messages.success(request, _("The baseline is deleted."))
    return redirect("baselines:index", viewer.task.slug)

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from yakugo_platform.jobs import broker, kinds
from yakugo_platform.jobs.models import Job
from yakugo_platform.operations.queues import failed_jobs, queue_states
from yakugo_platform.refusals import Forbidden

FAILURES_PER_PAGE = 20


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 while uploads and ratings are taken, even if their jobs must wait."""
    try:
        states = queue_states()
    except Error:
        return JsonResponse({"status": "down", "database": False}, status=503)
    has_broker = broker.is_reachable()
    is_well = has_broker and not any(state.is_unattended for state in states)
    queues = {
        state.name: {"workers": len(state.workers), "queued": state.queued} for state in states
    }
    status = "ok" if is_well else "degraded"
    return JsonResponse(
        {"status": status, "database": True, "broker": has_broker, "queues": queues}
    )


def queues(request: HttpRequest) -> HttpResponse:
    _require_operator(request)
    states = queue_states()
    running = {job.worker: job for job in Job.objects.filter(status=Job.Status.RUNNING)}
    context = {
        "queues": states,
        "workers": [(each, running.get(each.name)) for state in states for each in state.workers],
        "has_broker": broker.is_reachable(),
        "page": Paginator(failed_jobs(), FAILURES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "operations/queues.html", context)


@require_POST
def retry(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """One failed job, or all of them."""
    _require_operator(request)
    jobs = list(failed_jobs() if pk is None else failed_jobs().filter(pk=pk))
    for job in jobs:
        kinds.retry(job)
    if jobs:
        done = ngettext(
            "%(count)s job is queued again.", "%(count)s jobs are queued again.", len(jobs)
        )
        messages.success(request, done % {"count": len(jobs)})
    else:
        messages.info(request, gettext("There is nothing left to retry."))
    return redirect("operations:queues")


def _require_operator(request: HttpRequest) -> None:
    if not getattr(request.user, "is_superuser", False):
        raise Forbidden("Only the site's operator may see its queues.")

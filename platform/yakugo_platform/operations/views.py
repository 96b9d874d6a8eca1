from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from yakugo.messages import InputError
from yakugo_platform.jobs import broker
from yakugo_platform.jobs.models import Job
from yakugo_platform.operations import failures
from yakugo_platform.operations.failures import failed_jobs, with_subjects
from yakugo_platform.operations.queues import queue_states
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
    running = with_subjects(Job.objects.filter(status=Job.Status.RUNNING))
    held = {job.worker: (job, subject) for job, subject in running}
    page = Paginator(failed_jobs(), FAILURES_PER_PAGE).get_page(request.GET.get("page"))
    postponed = Job.objects.filter(status=Job.Status.QUEUED, due_at__gt=timezone.now())
    context = {
        "queues": states,
        "workers": [
            (worker, *held.get(worker.name, (None, None)))
            for state in states
            for worker in state.workers
        ],
        "has_broker": broker.is_reachable(),
        "postponed": postponed.order_by("started_at").last(),
        "page": page,
        "failures": with_subjects(page),
    }
    return render(request, "operations/queues.html", context)


@require_POST
def retry(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """One failed job, or all of them, oldest first."""
    _require_operator(request)
    jobs = failed_jobs() if pk is None else failed_jobs().filter(pk=pk)
    queued, refused = 0, Counter[str]()
    for job, subject in with_subjects(jobs.reverse()):
        try:
            queued += failures.retry(job, subject)
        except InputError as refusal:
            refused[refusal.render(gettext)] += 1
    if queued:
        done = ngettext(
            "%(count)s job is queued again.", "%(count)s jobs are queued again.", queued
        )
        messages.success(request, done % {"count": queued})
    for reason, count in refused.items():
        left = ngettext(
            "%(count)s job is not retried. %(reason)s",
            "%(count)s jobs are not retried. %(reason)s",
            count,
        )
        messages.error(request, left % {"count": count, "reason": reason})
    if not queued and not refused:
        messages.info(request, gettext("There is nothing left to retry."))
    return redirect("operations:queues")


@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    _require_operator(request)
    if failures.dismiss(failed_jobs().filter(pk=pk)):
        messages.success(request, gettext("The failure is off this list."))
    else:
        messages.info(request, gettext("That job has been retried or dismissed already."))
    return redirect("operations:queues")


def _require_operator(request: HttpRequest) -> None:
    if not getattr(request.user, "is_superuser", False):
        raise Forbidden("Only the site's operator may see its queues.")

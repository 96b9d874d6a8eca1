from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.organising import track_metrics, track_uploads
from yakugo_platform.organising.track_forms import ScoresForm
from yakugo_platform.submissions.uploaded import current_uploads, data_digest
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.outside import is_computed, is_uploaded
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import organiser_view

ENTRIES_PER_PAGE = 50


def _back(test_set: TestSet) -> HttpResponse:
    return redirect(test_set.url("organising:tracks_metrics"))


@organiser_view
def page(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    form = ScoresForm(request.POST or None, request.FILES or None, data_digest(test_set))
    if form.is_valid():
        with refusals_on(form):
            fields = form.cleaned_data.copy()
            fields["file"] = received(fields["file"])
            count, unknown = track_uploads.upload_scores(viewer, test_set, **fields)
            messages.success(request, _("Entries with new scores: {count}.").format(count=count))
            if unknown:
                left_out = _("These match no entry, and were left out: {names}.")
                messages.warning(request, left_out.format(names=", ".join(unknown)[:400]))
            return _back(test_set)
    track, busy = test_set.track, track_metrics.at_work(test_set)
    entries = Paginator(track_metrics.counted_entries(test_set), ENTRIES_PER_PAGE)
    listed = entries.get_page(request.GET.get("page"))
    metrics = track_metrics.shown_metrics(track)
    rows = track_metrics.standings(test_set, list(listed), busy)
    context = {
        "viewer": viewer,
        "test_set": test_set,
        "form": form,
        "notices": track_metrics.notices(track),
        "metrics": metrics,
        "uploaded": [metric for metric in metrics if is_uploaded(track, metric.key)],
        "may_retry": any(is_computed(track, metric.key) for metric in metrics),
        "is_live": bool(busy),
        "page": listed,
        "rows": [(row, track_uploads.system_name(row.entry)) for row in rows],
    }
    return render(request, "organising/track_metrics.html", context)


@organiser_view
def segments(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponseBase:
    entries = track_metrics.counted_entries(test_set).order_by("pk")
    if key := request.GET.get("lacking"):
        done = current_uploads(test_set).filter(metric=key.replace("\0", ""))
        entries = entries.exclude(pk__in=done.values("submission"))
    name = f"{viewer.task.slug}-{test_set.track.slug}-segments.jsonl"
    return StreamingHttpResponse(
        track_uploads.segment_lines(test_set, list(entries)),
        "application/jsonl",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


@require_POST
@organiser_view
def retry(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    track_metrics.try_again(viewer, test_set)
    messages.success(request, _("Whatever is missing is queued again."))
    return _back(test_set)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    track_uploads.delete_scores(viewer, test_set.track, request.POST.get("metric", ""))
    messages.success(request, _("The uploaded scores are deleted."))
    return _back(test_set)

"""Several files at once. They stay in the browser's form until the upload, so nothing is kept."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django_htmx.http import HttpResponseClientRedirect

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.jobs.arrival import arrived_at
from yakugo_platform.lookups import SeveralPhasesOpen
from yakugo_platform.participating.batches import Batch
from yakugo_platform.participating.forms import BatchForm
from yakugo_platform.participating.matching import Match
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import task_view

LEFT_OUT = "(none)"
"""In place of a track's slug, which it cannot be."""


@task_view
def batch_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        batch = Batch.of(viewer, request.GET.get("phase", ""), arrived_at(request))
    except SeveralPhasesOpen:
        messages.warning(request, gettext("Several phases are open. Choose the one to upload to."))
        return _to_list(request, viewer)
    form = BatchForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"viewer": viewer, "batch": batch, "form": form, "none": LEFT_OUT}
    if form.is_valid():
        about = form.cleaned_data.copy()
        files, encoding = list(map(received, about.pop("files"))), about.pop("encoding")
        # Files that were chosen anew are matched anew, whatever the table said of the old ones.
        is_answer = "upload" in request.POST
        slugs = [request.POST.get(f"track:{f.name}", "") if is_answer else "" for f in files]
        kept = [index for index, slug in enumerate(slugs) if slug != LEFT_OUT]
        with refusals_on(form):
            matches = batch.match([files[i] for i in kept], [slugs[i] for i in kept], encoding)
            confirmed = request.POST.getlist("anyway") if is_answer else []
            if is_answer and _upload(request, batch, form, matches, confirmed, about):
                return _to_list(request, viewer)
            by_place = dict(zip(kept, matches, strict=True))
            filled = {each.test_set for each in matches}
            context |= {
                "rows": [(file.name, by_place.get(i)) for i, file in enumerate(files)],
                "confirmed": confirmed,
                "unfilled": [each.track.slug for each in batch.admitted if each not in filled],
            }
    return render(request, "submissions/batch.html", context)


def _upload(
    request: HttpRequest,
    batch: Batch,
    form: BatchForm,
    matches: list[Match],
    confirmed: list[str],
    about: dict[str, str],
) -> bool:
    if not matches:
        form.add_error(None, gettext("Choose a track for at least one file."))
        return False
    try:
        count = len(batch.upload(matches, confirmed, **about))
    except InputError as refusal:
        # The table gives each file's reason.
        form.add_error(None, refusal.render(gettext).partition("\n")[0])
        return False
    done = ngettext("%(count)d file is uploaded.", "%(count)d files are uploaded.", count)
    messages.success(request, done % {"count": count})
    return True


def _to_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    url = reverse("submissions:list", args=[viewer.task.slug])
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)

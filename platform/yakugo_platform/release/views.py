from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.human.rankings.visible import evaluations_of
from yakugo_platform.release import freezing
from yakugo_platform.release.jobs import content_of, make_archive, ready_archive
from yakugo_platform.submissions.allowance import running_extensions
from yakugo_platform.tasks.models import Phase
from yakugo_platform.web.views import organiser_view


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    task = viewer.task
    phases = list(task.phases.all())
    evaluations = list(evaluations_of(task).filter(is_simulated=False).defer("ranking"))
    published = {each.test_set_id for each in evaluations if each.published_at}
    context = {
        "viewer": viewer,
        "task": task,
        "obstacles": freezing.obstacles(task),
        "open_phases": [phase for phase in phases if not phase.has_closed],
        "extensions": running_extensions(task),
        "phases": [(phase, freezing.release_obstacle(phase)) for phase in phases],
        "is_released": any(phase.released_at for phase in phases),
        "unpublished": [each for each in evaluations if each.test_set_id not in published],
        # The job first, so that one which ends meanwhile cannot leave the page with neither.
        "job": make_archive.latest(task.pk),
        "archive": ready_archive(task),
    }
    return render(request, "release/index.html", context)


@require_POST
@organiser_view
def act(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    match request.POST.get("action"):
        case "freeze":
            freezing.freeze(viewer)
            done = _("The results are frozen.")
        case "unfreeze":
            freezing.unfreeze(viewer)
            done = _("The results can change again.")
        case "archive":
            freezing.request_archive(viewer)
            done = _("The archive is being made.")
        case "release":
            freezing.release(viewer, _phase(request, viewer), "confirmed" in request.POST)
            done = _("The phase's data is public.")
        case "withdraw":
            freezing.withdraw_release(viewer, _phase(request, viewer))
            done = _("The phase's data is private again.")
        case _:
            raise Http404
    messages.success(request, done)
    return redirect("release:index", viewer.task.slug)


@organiser_view
def archive(request: HttpRequest, viewer: Viewer) -> StreamingHttpResponse:
    freezing.require_final(viewer.task)
    if not (ready := ready_archive(viewer.task)):
        raise InputError("The archive is not ready. The Release page shows how far it is.")
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{viewer.task.slug}.zip"),
        "Content-Length": ready.size,
    }
    return StreamingHttpResponse(content_of(ready), "application/zip", headers=headers)


def _phase(request: HttpRequest, viewer: Viewer) -> Phase:
    slug = request.POST.get("phase", "").replace("\0", "")
    return get_object_or_404(viewer.task.phases, slug=slug)

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.human.rankings.visible import evaluations_of
from yakugo_platform.release import freezing
from yakugo_platform.release.archive import archive_of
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
    }
    return render(request, "release/index.html", context)


@require_POST
@organiser_view
def act(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    match request.POST.get("action"):
        case "freeze":
            freezing.freeze(viewer)
        case "unfreeze":
            freezing.unfreeze(viewer)
        case "release":
            freezing.release(
                viewer, _phase(request, viewer), is_confirmed="confirmed" in request.POST
            )
        case "withdraw":
            freezing.withdraw_release(viewer, _phase(request, viewer))
    return redirect("release:index", viewer.task.slug)


@organiser_view
def archive(request: HttpRequest, viewer: Viewer) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{viewer.task.slug}.zip") or ""
    return StreamingHttpResponse(
        archive_of(viewer), "application/zip", headers={"Content-Disposition": disposition}
    )


def _phase(request: HttpRequest, viewer: Viewer) -> Phase:
    return get_object_or_404(
        viewer.task.phases, slug=request.POST.get("phase", "").replace("\0", "")
    )

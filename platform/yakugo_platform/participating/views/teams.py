from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.participating import joining
from yakugo_platform.participating.forms import TeamForm
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import task_view


@task_view
def home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    team = viewer.team
    form = TeamForm(request.POST or None, initial=vars(team) if team else None)
    if form.is_valid():
        with refusals_on(form):
            (joining.edit_team if team else joining.form_team)(viewer, **form.cleaned_data)
            return redirect("teams:home", viewer.task.slug)
    if team is None:
        return render(request, "teams/new.html", {"viewer": viewer, "form": form})
    context = {
        "viewer": viewer,
        "team": team,
        "form": form,
        "members": team.memberships.select_related("user").order_by("pk"),
        "extensions": team.extensions.select_related("phase"),
        "may_remove": joining.may_remove_members(viewer, team),
        "invitation": request.build_absolute_uri(team.invitation_url),
    }
    return render(request, "teams/home.html", context)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    team = joining.find_invitation(code)
    viewer = Viewer(request.user, team.task)
    if request.method == "POST":
        joining.join_team(viewer.account, code)
    elif viewer.team != team:
        return render(request, "teams/invitation.html", {"viewer": viewer, "team": team})
    return redirect("teams:home", team.task.slug)


@require_POST
@task_view
def renew_invitation(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.renew_invitation(viewer, viewer.require_team())
    messages.success(request, _("Here is a new invitation link. The old one no longer works."))
    return redirect("teams:home", viewer.task.slug)


@require_POST
@task_view
def accept_licence(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.accept_licence(viewer)
    return redirect("teams:home", viewer.task.slug)


@require_POST
@task_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.leave_team(viewer)
    messages.success(request, _("You have left the team."))
    return redirect("teams:home", viewer.task.slug)


@require_POST
@task_view
def remove_member(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    joining.remove_member(viewer, get_object_or_404(viewer.require_team().memberships, pk=pk))
    return redirect("teams:home", viewer.task.slug)

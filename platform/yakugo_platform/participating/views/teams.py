from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.participating import joining
from yakugo_platform.participating.forms import TeamForm
from yakugo_platform.submissions.allowance import refusal_of
from yakugo_platform.teams.models import Team
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import task_view


@task_view
def home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The form that edits a team names it, so a page from before the team cannot pass for it."""
    if "team" in request.POST:
        with joining.in_own_team(viewer, request.POST["team"]) as team:
            return _team_page(request, viewer, team)
    if viewer.team and request.method != "POST":
        return _team_page(request, viewer, viewer.team)
    joining.require_no_team(viewer)
    form = TeamForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            joining.form_team(viewer, **form.cleaned_data)
            return _done(request, viewer, _("Your team is formed."))
    return render(request, "teams/new.html", {"viewer": viewer, "form": form})


def _team_page(request: HttpRequest, viewer: Viewer, team: Team) -> HttpResponse:
    form = TeamForm(request.POST or None, initial=vars(team))
    if form.is_valid():
        with refusals_on(form):
            joining.edit_team(viewer, **form.cleaned_data)
            return _done(request, viewer, _("The team's name and affiliation are saved."))
    running = [each for each in viewer.allowances(list_test_sets(viewer.task)) if each.is_in_time]
    context = {
        "viewer": viewer,
        "team": team,
        "form": form,
        "members": team.memberships.select_related("user").order_by("pk"),
        "extensions": {each.phase: each.deadline for each in running if each.is_extended},
        "may_upload": any(each.is_open for each in running),
        "may_edit": not refusal_of(partial(joining.require_may_edit_team, viewer)),
        "may_remove": joining.may_remove_members(viewer, team),
        "invitation": request.build_absolute_uri(team.invitation_url),
        "licence_version": joining.licence_version(viewer.task),
    }
    return render(request, "teams/home.html", context)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    team = joining.find_invitation(code)
    viewer = Viewer(request.user, team.task)
    if request.method == "POST":
        joining.join_team(viewer.account, code)
        return _done(request, viewer, _("You have joined the team."))
    if viewer.team == team:
        return redirect("teams:home", team.task.slug)
    refusal = refusal_of(partial(joining.require_no_team, viewer))
    context = {"viewer": viewer, "team": team, "refusal": refusal}
    return render(request, "teams/invitation.html", context)


@require_POST
@task_view
def renew_invitation(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.renew_invitation(viewer, request.POST.get("team"))
    return _done(request, viewer, _("Here is a new invitation link. The old one no longer works."))


@require_POST
@task_view
def accept_licence(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.accept_licence(viewer, request.POST.get("version"), request.POST.get("team"))
    return _done(request, viewer, _("You have accepted the data licence."))


@require_POST
@task_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    joining.leave_team(viewer, request.POST.get("team"))
    return _done(request, viewer, _("You have left the team."))


@require_POST
@task_view
def remove_member(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    joining.remove_member(viewer, get_object_or_404(viewer.require_team().memberships, pk=pk))
    return _done(request, viewer, _("The member is removed, and the invitation link is new."))


def _done(request: HttpRequest, viewer: Viewer, confirmation: str) -> HttpResponse:
    messages.success(request, confirmation)
    return redirect("teams:home", viewer.task.slug)

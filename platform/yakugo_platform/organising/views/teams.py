from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo.messages import InputError
from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.organising import admitting, scheduling
from yakugo_platform.organising.forms import ApprovalForm
from yakugo_platform.organising.time_forms import ExtensionForm
from yakugo_platform.participating.joining import remove_member
from yakugo_platform.participating.views.account import reset_link_page
from yakugo_platform.teams.models import Membership, Team
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, in_turn, organiser_view

TEAMS_PER_PAGE = 50
EXPORTED = {
    "team": "name",
    "affiliation": "affiliation",
    "status": "status",
    "username": "memberships__user__username",
    "email": "memberships__user__email",
    "licence_accepted_at": "memberships__licence_accepted_at",
}


@organiser_view
def team_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    teams = (
        viewer.task.teams.annotate(entries=Count("submissions"))
        .alias(is_waiting=Q(status=Team.Status.PENDING))
        .prefetch_related("memberships__user", "tracks", "extensions")
        .order_by("-is_waiting", "name")
    )
    context = {
        "viewer": viewer,
        "page": Paginator(teams, TEAMS_PER_PAGE).get_page(request.GET.get("page")),
        "address": request.build_absolute_uri(viewer.task.get_absolute_url()),
    }
    return render(request, "organising/teams.html", context)


@organiser_view
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    members = viewer.task.teams.order_by("name", "memberships__pk").values_list(*EXPORTED.values())
    rows = [dict(zip(EXPORTED, member, strict=True)) for member in members]
    return download(to_csv(list(EXPORTED), rows), f"{viewer.task.slug}-teams.csv")


@require_POST
@organiser_view
@in_turn
def decide(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    team = get_object_or_404(viewer.task.teams, pk=pk)
    if request.POST.get("status", team.status) != team.status:
        raise InputError(
            "Somebody decided on {team} after you opened the page, so nothing was changed.",
            team=team.name,
        )
    match request.POST.get("decision"):
        case "approve":
            admitting.approve_team(viewer, team)
            messages.success(request, _("The team is approved."))
        case "decline":
            admitting.decline_team(viewer, team)
            messages.success(request, _("The team is declined."))
    return redirect("organising:teams", viewer.task.slug)


@organiser_view
@in_turn
def team_page(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    task = viewer.task
    team, sent = get_object_or_404(task.teams, pk=pk), request.POST.get("form")
    approval = ApprovalForm(task, team, request.POST if sent == "approval" else None)
    if approval.is_valid():
        chosen = approval.cleaned_data
        with refusals_on(approval):
            tracks = None if chosen["scope"] == "all" else list(chosen["tracks"])
            admitting.approve_team(viewer, team, tracks)
            messages.success(request, _("The team is approved."))
            return redirect(request.path)
    extended = dict(team.extensions.values_list("phase", "closes"))
    extensions = [
        ExtensionForm(
            phase, extended.get(phase.pk), request.POST if sent == str(phase.pk) else None
        )
        for phase in task.phases.exclude(closes=None)
    ]
    for form in filter(ExtensionForm.is_valid, extensions):
        with refusals_on(form, "closes"):
            scheduling.extend_deadline(viewer, team, form.phase, form.cleaned_data["closes"])
            messages.success(request, _("The team's deadline is saved."))
            return redirect(request.path)
    context = {
        "viewer": viewer,
        "team": team,
        "approval": approval,
        "extensions": extensions,
        "members": team.memberships.select_related("user").order_by("pk"),
        "invitation": request.build_absolute_uri(team.invitation_url),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "organising/team.html", context)


@require_POST
@organiser_view
def reset_link(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return reset_link_page(request, get_object_or_404(Membership, task=viewer.task, pk=pk).user)


@require_POST
@organiser_view
def remove(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    member = get_object_or_404(Membership, task=viewer.task, pk=pk)
    remove_member(viewer, member)
    messages.success(request, _("The member is removed, and the invitation link is new."))
    return redirect("organising:teams_team", viewer.task.slug, member.team_id)

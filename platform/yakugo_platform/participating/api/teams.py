from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status

from yakugo_platform.accounts.users import signed_in
from yakugo_platform.lookups import find_viewer
from yakugo_platform.participating import joining
from yakugo_platform.teams.models import Team

router = Router(tags=["Teams"])


class TeamIn(Schema):
    name: str
    affiliation: str = ""


class TeamChanges(Schema):
    name: str | None = None
    affiliation: str | None = None


class TeamOut(Schema):
    task: str
    name: str
    affiliation: str
    status: Literal["pending", "approved", "declined"]
    approved_tracks: list[str]
    members: list[str]
    invitation_code: str
    invitation_url: str
    must_accept_licence: bool


@router.get("/tasks/{task}/team", response=TeamOut)
def get_team(request: HttpRequest, task: str) -> dict[str, Any]:
    """Your team in this task."""
    viewer = find_viewer(request.user, task)
    team = viewer.require_team()
    tracks = (viewer.task.tracks if team.all_tracks else team.tracks).values_list("slug", flat=True)
    return vars(team) | {
        "task": task,
        "approved_tracks": list(tracks) if team.status == Team.Status.APPROVED else [],
        "members": list(team.memberships.order_by("pk").values_list("user__username", flat=True)),
        "invitation_url": request.build_absolute_uri(team.invitation_url),
        "must_accept_licence": viewer.must_accept_licence,
    }


@router.post("/tasks/{task}/team", response={201: TeamOut})
def form_team(request: HttpRequest, task: str, body: TeamIn) -> Status:
    """Form a team, which then waits for the organisers' approval."""
    joining.form_team(find_viewer(request.user, task), body.name, body.affiliation)
    return Status(201, get_team(request, task))


@router.patch("/tasks/{task}/team", response=TeamOut)
def edit_team(request: HttpRequest, task: str, body: TeamChanges) -> dict[str, Any]:
    """Change your team's name or affiliation."""
    viewer = find_viewer(request.user, task)
    joining.edit_team(viewer, body.name, body.affiliation)
    return get_team(request, task)


@router.post("/tasks/{task}/team/licence", response=TeamOut)
def accept_licence(request: HttpRequest, task: str, version: str | None = None) -> dict[str, Any]:
    """Accept the data licence, whose text is in the task. Each member does this.

    Give the task's `licence_version` as `version`, to accept only the text that you read.
    """
    joining.accept_licence(find_viewer(request.user, task), version)
    return get_team(request, task)


@router.post("/tasks/{task}/team/invitation", response=TeamOut)
def renew_invitation(request: HttpRequest, task: str) -> dict[str, Any]:
    """Replace the invitation. The old one stops working."""
    joining.renew_invitation(find_viewer(request.user, task))
    return get_team(request, task)


@router.post("/invitations/{code}", response=TeamOut)
def join_team(request: HttpRequest, code: str) -> dict[str, Any]:
    """Join the team whose invitation link ends in this code."""
    return get_team(request, joining.join_team(signed_in(request), code).task.slug)


@router.delete("/tasks/{task}/team/members/{username}", response={204: None})
def remove_member(request: HttpRequest, task: str, username: str) -> Status:
    """Name yourself to leave the team. Its first member may also remove others."""
    viewer = find_viewer(request.user, task)
    member = get_object_or_404(viewer.require_team().memberships, user__username=username)
    if member == viewer.membership:
        joining.leave_team(viewer)
    else:
        joining.remove_member(viewer, member)
    return Status(204, None)

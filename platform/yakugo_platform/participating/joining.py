"""What people do about their own team."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden, clean_name
from yakugo_platform.tasks.changes import changing, record
from yakugo_platform.teams.forming import add_member, create_team
from yakugo_platform.teams.models import Membership, Team, new_invitation_code


def form_team(viewer: Viewer, name: str, affiliation: str = "") -> Team:
    """A team of one, waiting for the organisers' approval."""
    with changing(viewer.task):
        account = viewer.account
        team = create_team(viewer.task, name, account, affiliation=_clean_affiliation(affiliation))
        add_member(team, account)
        return team


def edit_team(viewer: Viewer, name: str, affiliation: str = "") -> None:
    team = viewer.require_team()
    fields = {"name": clean_name(name), "affiliation": _clean_affiliation(affiliation)}
    message = Message(
        "Changed the team {team} to {name} ({affiliation}).", team=team.name, **fields
    )
    try:
        with changing(viewer.task):
            if Team.objects.filter(pk=team.pk).exclude(**fields).update(**fields):
                record(viewer.task, viewer.account, message)
    except IntegrityError as error:
        raise InputError("This task already has a team named {team}.", team=name) from error


def _clean_affiliation(typed: str) -> str:
    return clean_name(typed) if typed.strip() else ""


def find_invitation(code: str) -> Team:
    team = Team.objects.select_related("task").filter(invitation_code=code).first()
    if team is None:
        raise InputError(
            "This invitation was renewed, or is incomplete. Ask the team for its link."
        )
    return team


def join_team(account: User, code: str) -> Team:
    team = find_invitation(code)
    if not team.memberships.filter(user=account).exists():
        add_member(team, account)
    return team


@transaction.atomic
def renew_invitation(viewer: Viewer, team: Team) -> None:
    team.invitation_code = new_invitation_code()
    team.save(update_fields=["invitation_code"])
    record(viewer.task, viewer.account, Message("Renewed {team}'s invitation.", team=team.name))


@transaction.atomic
def accept_licence(viewer: Viewer) -> None:
    team = viewer.require_team()
    if viewer.must_accept_licence:
        team.memberships.filter(user=viewer.account).update(licence_accepted_at=timezone.now())
        record(viewer.task, viewer.account, Message("Accepted the data licence."))


@transaction.atomic
def leave_team(viewer: Viewer) -> None:
    """A team that is left with neither members nor entries goes too, and frees its name."""
    team = viewer.require_team()
    team.memberships.filter(user=viewer.account).delete()
    record(viewer.task, viewer.account, Message("Left the team {team}.", team=team.name))
    if not (team.memberships.exists() or team.submissions.exists()):
        team.delete()


def may_remove_members(viewer: Viewer, team: Team) -> bool:
    """Its longest-standing member may, so that a stranger with a leaked link cannot take over."""
    people = team.memberships.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    first = people.order_by("pk").first()
    return viewer.is_organiser or (first is not None and first == viewer.membership)


@transaction.atomic
def remove_member(viewer: Viewer, member: Membership) -> None:
    team = member.team
    if not may_remove_members(viewer, team):
        raise Forbidden("Only the team's first member and the organisers may remove a member.")
    member.delete()
    message = Message("Removed {user} from {team}.", user=member.user.username, team=team.name)
    record(viewer.task, viewer.account, message)
    # The old link would let them straight back in.
    renew_invitation(viewer, team)

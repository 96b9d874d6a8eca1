"""What people do about their own team."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden, clean_name
from yakugo_platform.tasks.changes import record, require_unfrozen, update
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.forming import add_member, create_team, require_free_name
from yakugo_platform.teams.models import Membership, Team, new_invitation_code


def require_no_team(viewer: Viewer) -> None:
    if viewer.team:
        raise InputError(
            "You are already in a team of this task, {team}. To form or join another, leave it"
            " first, on your team's page.",
            team=viewer.team.name,
        )


def form_team(viewer: Viewer, name: str, affiliation: str = "") -> Team:
    """A team of one, waiting for the organisers' approval."""
    with viewer.taking_part():
        require_no_team(viewer)
        account = viewer.account
        team = create_team(viewer.task, name, account, affiliation=_clean_affiliation(affiliation))
        add_member(team, account)
        return team


@contextmanager
def in_own_team(viewer: Viewer, meant: str | None = None) -> Iterator[Team]:
    """The viewer's turn to act on their team. `meant` is the id of the one that they saw.

    Who is in a team is no result, so a freeze does not stop this.
    """
    with viewer.taking_part(even_if_frozen=True):
        team = viewer.require_team()
        if meant not in (None, str(team.pk)):
            raise InputError(
                "Nothing was done, because that page was about another team. You are in the team"
                " {team} now.",
                team=team.name,
            )
        yield team


def require_may_edit_team(viewer: Viewer) -> None:
    require_unfrozen(viewer.task)


def edit_team(viewer: Viewer, name: str | None = None, affiliation: str | None = None) -> None:
    """None leaves a value as it is."""
    with in_own_team(viewer) as team:
        require_may_edit_team(viewer)
        message = Message("Edited the team {team}.", team=team.name)
        name = clean_name(team.name if name is None else name)
        affiliation = team.affiliation if affiliation is None else _clean_affiliation(affiliation)
        require_free_name(viewer.task.teams.exclude(pk=team.pk), name)
        if changes := update(team, name=name, affiliation=affiliation):
            record(viewer.task, viewer.account, message, changes)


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
    viewer = Viewer(account, find_invitation(code).task)
    with viewer.taking_part(even_if_frozen=True):
        team = find_invitation(code)  # It may have been renewed during the wait.
        if viewer.team != team:
            require_no_team(viewer)
            add_member(team, account)
        return team


def renew_invitation(viewer: Viewer, meant: str | None = None) -> None:
    with in_own_team(viewer, meant) as team:
        _renew_invitation(viewer, team)


def _renew_invitation(viewer: Viewer, team: Team) -> None:
    update(team, invitation_code=new_invitation_code())
    record(viewer.task, viewer.account, Message("Renewed {team}'s invitation.", team=team.name))


def licence_version(task: Task) -> str:
    """Changes whenever the licence's words do."""
    return hashlib.sha256(" ".join(task.licence.split()).encode()).hexdigest()[:16]


def accept_licence(viewer: Viewer, version: str | None = None, meant: str | None = None) -> None:
    """`version` is that of the text which the member read."""
    with in_own_team(viewer, meant) as team:
        team.require_undeclined()
        viewer.task.refresh_from_db(fields=["licence"])
        if version not in (None, licence_version(viewer.task)):
            raise InputError(
                "The data licence changed after you opened it, so nothing was accepted. Read its"
                " new text first."
            )
        if viewer.membership and viewer.must_accept_licence:
            update(viewer.membership, licence_accepted_at=timezone.now())
            record(viewer.task, viewer.account, Message("Accepted the data licence."))


def leave_team(viewer: Viewer, meant: str | None = None) -> None:
    """A team that is left with neither members nor entries goes too, and frees its name."""
    with in_own_team(viewer, meant) as team:
        team.memberships.filter(user=viewer.account).delete()
        record(viewer.task, viewer.account, Message("Left the team {team}.", team=team.name))
        if not (team.memberships.exists() or team.submissions.exists()):
            team.delete()


def may_remove_members(viewer: Viewer, team: Team) -> bool:
    """Its longest-standing member may, so that a stranger with a leaked link cannot take over."""
    people = team.memberships.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    first = people.order_by("pk").first()
    return viewer.is_organiser or (first is not None and first == viewer.membership)


def remove_member(viewer: Viewer, member: Membership) -> None:
    team = member.team
    with viewer.taking_part(even_if_frozen=True):
        if not may_remove_members(viewer, team):
            raise Forbidden("Only the team's first member and the organisers may remove a member.")
        if team.memberships.filter(pk=member.pk).delete()[0]:
            user = member.user.username
            message = Message("Removed {user} from {team}.", user=user, team=team.name)
            record(viewer.task, viewer.account, message)
            # The old link would let them straight back in.
            _renew_invitation(viewer, team)

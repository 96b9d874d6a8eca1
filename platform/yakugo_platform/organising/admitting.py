"""Approving and declining teams."""

from collections.abc import Sequence

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Track
from yakugo_platform.teams.models import Team


@organiser_action
def approve_team(viewer: Viewer, team: Team, tracks: Sequence[Track] | None = None) -> None:
    """Without `tracks`, for all of them, and for any that is added later."""
    if tracks is None:
        message = Message("Approved {team} for all tracks.", team=team.name)
    elif tracks:
        names = ", ".join(track.slug for track in tracks)
        message = Message("Approved {team} for {tracks}.", team=team.name, tracks=names)
    else:
        raise InputError("Choose at least one track.")
    team.status, team.all_tracks = Team.Status.APPROVED, tracks is None
    team.save(update_fields=["status", "all_tracks"])
    team.tracks.set(tracks or [])
    record(viewer.task, viewer.account, message)


@organiser_action
def decline_team(viewer: Viewer, team: Team) -> None:
    """The team loses the data and can upload no more. Its entries stay until disqualified."""
    team.status = Team.Status.DECLINED
    team.save(update_fields=["status"])
    record(viewer.task, viewer.account, Message("Declined {team}.", team=team.name))

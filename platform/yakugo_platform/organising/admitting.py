"""Approving and declining teams."""

from collections.abc import Sequence

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.tasks.changes import record, update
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
    team.refresh_from_db()
    changes = dict(update(team, status=Team.Status.APPROVED, all_tracks=tracks is None))
    old, new = (sorted(track.slug for track in each) for each in (team.tracks.all(), tracks or []))
    if old != new:
        team.tracks.set(tracks or [])
        changes["tracks"] = ", ".join(old), ", ".join(new)
    if changes:
        record(viewer.task, viewer.account, message, changes)


@organiser_action
def decline_team(viewer: Viewer, team: Team) -> None:
    """The team loses the data and can upload no more. Its entries stay until disqualified."""
    team.refresh_from_db()
    if changes := update(team, status=Team.Status.DECLINED):
        record(viewer.task, viewer.account, Message("Declined {team}.", team=team.name), changes)

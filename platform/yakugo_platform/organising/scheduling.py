"""Phases, and later deadlines for single teams."""

from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.organising.setting_up import delete_unused
from yakugo_platform.tasks.changes import record, require_unfrozen
from yakugo_platform.tasks.models import Phase
from yakugo_platform.teams.models import Team


def save_phase(viewer: Viewer, phase: Phase, **fields: Any) -> None:
    """Add or change a phase. Once results are frozen, only who sees them can change."""
    changed = {name for name, value in fields.items() if getattr(phase, name) != value}
    if phase.pk is None or changed - {"leaderboard"}:
        require_unfrozen(viewer.task)
    for name in changed:
        setattr(phase, name, fields[name])
    if phase.opens and phase.closes and phase.closes <= phase.opens:
        raise InputError("A phase must close after it opens.")
    try:
        with transaction.atomic():
            phase.save()
            record(viewer.task, viewer.account, _summary(phase))
    except IntegrityError as error:
        raise InputError(
            "This task already has a phase named {phase}.", phase=phase.slug
        ) from error


def _summary(phase: Phase) -> Message:
    return Message(
        "Set the phase {phase}. Opens: {opens}. Closes: {closes}. Uploads a day: {daily}."
        " Uploads in all: {total}. Leaderboard: {leaderboard}.",
        phase=phase.slug,
        opens=phase.show(phase.opens) if phase.opens else "–",
        closes=phase.show(phase.closes) if phase.closes else "–",
        daily="∞" if phase.daily_limit is None else phase.daily_limit,
        total="∞" if phase.total_limit is None else phase.total_limit,
        leaderboard=phase.leaderboard,
    )


@transaction.atomic
def delete_phase(viewer: Viewer, phase: Phase) -> None:
    require_unfrozen(viewer.task)
    if not viewer.task.phases.exclude(pk=phase.pk).exists():
        raise InputError("A task needs a phase. Add another one first.")
    delete_unused(phase)
    record(viewer.task, viewer.account, Message("Deleted the phase {phase}.", phase=phase.slug))


@transaction.atomic
def extend_deadline(viewer: Viewer, team: Team, phase: Phase, closes: datetime | None) -> None:
    """No time puts the team back on the phase's own deadline."""
    require_unfrozen(viewer.task)
    if closes is None:
        team.extensions.filter(phase=phase).delete()
        message = Message(
            "Ended the extension of {team} in {phase}.", team=team.name, phase=phase.slug
        )
    elif phase.closes is None or closes <= phase.closes:
        raise InputError("An extension must end after the phase's own deadline.")
    else:
        team.extensions.update_or_create(phase=phase, defaults={"closes": closes})
        message = Message(
            "Extended the deadline of {team} in {phase} to {time}.",
            team=team.name,
            phase=phase.slug,
            time=phase.show(closes),
        )
    record(viewer.task, viewer.account, message)

"""Phases, and later deadlines for single teams."""

from datetime import datetime
from typing import Any

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.setting_up import delete_unused
from yakugo_platform.organising.shared_data import overlaps_at, refuse_giving_away, refuse_overlaps
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import record, require_unfrozen, update
from yakugo_platform.tasks.models import Phase
from yakugo_platform.teams.models import Team


def save_phase(viewer: Viewer, phase: Phase, shares_data: bool = False, **fields: Any) -> None:
    """Add or change a phase. Once results are frozen, only who sees them can change."""
    with viewer.organising(even_if_frozen=True):
        differing = {name for name, value in fields.items() if getattr(phase, name) != value}
        if phase.pk is None or differing - {"leaderboard"}:
            require_unfrozen(viewer.task)
        opens, closes = (fields.get(name, getattr(phase, name)) for name in ("opens", "closes"))
        if opens and closes and closes <= opens:
            raise InputError("A phase must close after it opens.")
        if phase.pk and not shares_data:
            refuse_overlaps(overlaps_at(phase, opens, closes))
        slug = fields.get("slug", phase.slug)
        if viewer.task.phases.exclude(pk=phase.pk).filter(slug__iexact=slug).exists():
            raise InputError("This task already has a phase named {phase}.", phase=slug)
        if changes := update(phase, **fields):
            if "gives_references" in changes:
                refuse_giving_away(viewer.task)
            message = Message("Set the phase {phase}.", phase=slug)
            record(viewer.task, viewer.account, message, changes)


def may_delete(phase: Phase) -> bool:
    has_entries = Submission.objects.filter(test_set__phase=phase).exclude(team=None).exists()
    return not (phase.task.frozen_at or has_entries) and phase.task.phases.count() > 1


@organiser_action
def delete_phase(viewer: Viewer, phase: Phase) -> None:
    if not viewer.task.phases.exclude(pk=phase.pk).exists():
        raise InputError("A task needs a phase. Add another one first.")
    delete_unused(phase)
    record(viewer.task, viewer.account, Message("Deleted the phase {phase}.", phase=phase.slug))


@organiser_action
def extend_deadline(viewer: Viewer, team: Team, phase: Phase, closes: datetime | None) -> None:
    """No time puts the team back on the phase's own deadline."""
    old = team.extensions.filter(phase=phase).values_list("closes", flat=True).first()
    if closes == old:
        return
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
    record(viewer.task, viewer.account, message, {"closes": (old, closes)})

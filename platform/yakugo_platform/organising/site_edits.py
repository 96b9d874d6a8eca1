"""Which edits, made on the site, an import of the task's folder would undo."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from yakugo.messages import InputError
from yakugo_platform.organising.models import Import
from yakugo_platform.summary.layout import stored_layout
from yakugo_platform.tasks.models import Task, Texts

Settings = Mapping[str, Mapping[str, Any]]
"""Fields and their values, by `task`, `summary`, `phase SLUG` or `track SLUG`."""


def require_unedited(task: Task, settings: Settings) -> None:
    edits = list(_undone(task, settings))
    revised = Texts.objects.filter(test_set__track__task=task).exclude(revised_by=None)
    edits += [f"data of {slug}" for slug in revised.values_list("test_set__track__slug", flat=True)]
    if edits:
        raise InputError(
            "{task} was edited on the site ({edits}). Make the same changes in the folder, or add"
            " --overwrite to replace them.",
            task=task.slug,
            edits="; ".join(dict.fromkeys(edits)),
        )


def remember(task: Task, settings: Settings) -> None:
    rows = _rows(task)
    texts = {
        owner: {name: _text(getattr(rows[owner], name)) for name in fields}
        for owner, fields in settings.items()
        if owner in rows
    }
    Import(task=task, settings=texts).save()


def _rows(task: Task) -> dict[str, object]:
    layout = stored_layout(task)
    return {
        "task": task,
        **({"summary": layout} if layout else {}),
        **{f"phase {phase.slug}": phase for phase in task.phases.all()},
        **{f"track {track.slug}": track for track in task.tracks.all()},
    }


def _undone(task: Task, settings: Settings) -> Iterator[str]:
    last = Import.objects.filter(task=task).values_list("settings", flat=True).first()
    # With nothing to compare with, any difference may be an edit, if an organiser has been here.
    if last is None and not task.log.filter(actor__in=task.organisers.all()).exists():
        return
    rows, last = _rows(task), last or {}
    for owner, fields in settings.items():
        if (row := rows.get(owner)) is None:
            if owner in last:
                yield f"{owner} was deleted or renamed"
            continue
        for name, wanted in fields.items():
            present = _text(getattr(row, name))
            default = _text(getattr(type(row)(), name))
            expected = last[owner].get(name, default) if owner in last else None
            if present not in (_text(wanted), expected):
                yield f"{name} of {owner}"


def _text(value: object) -> str:
    """The same for values that mean the same. Browsers change line ends."""
    if isinstance(value, datetime):
        value = value.astimezone(UTC)
    return "\n".join(str(value).strip().splitlines())

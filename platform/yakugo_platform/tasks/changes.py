"""What every change to a task passes through: its turn, the freeze, and the log."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model

from yakugo.messages import InputError, Message
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import LogEntry, Task

Changes = Mapping[str, tuple[Any, Any]]
"""An old and a new value, by the name of what changed."""


@contextmanager
def changing(task: Task, even_if_frozen: bool = False) -> Iterator[None]:
    """A transaction during which nothing else changes the task, or freezes it.

    Enter it before locking any other row, and read slow files before entering it.
    """
    with transaction.atomic():
        locked = Task.objects.select_for_update(no_key=True).filter(pk=task.pk)
        if not (found := locked.values("frozen_at").first()):
            raise InputError("This task has been deleted.")
        task.frozen_at = found["frozen_at"]
        if not even_if_frozen:
            require_unfrozen(task)
        yield


def require_unfrozen(task: Task) -> None:
    """For a page, or an early refusal. Only `changing` is exact."""
    if task.frozen_at:
        raise Forbidden("This task's results are frozen.")


def update(row: Model, **fields: Any) -> Changes:
    """Store those of the fields that differ, and no others."""
    changes = {name: (getattr(row, name), new) for name, new in fields.items()}
    changes = {name: (old, new) for name, (old, new) in changes.items() if old != new}
    for name, (_, new) in changes.items():
        setattr(row, name, new)
    row.save(update_fields=changes if row.pk else None)
    return changes


def record(
    task: Task, actor: User | None, message: Message, changes: Changes | None = None
) -> None:
    """Log an action. No actor means the operator, at the command line."""
    rows = [[name, *values] for name, values in (changes or {}).items()]
    LogEntry.objects.create(
        task=task,
        actor=actor,
        message=message.to_json(),
        changes=json.loads(json.dumps(rows, default=str)),
    )

"""What every change to a task passes through: the freeze, and the log of who did what."""

from yakugo.messages import Message
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import LogEntry, Task


def record(task: Task, actor: User | None, message: Message) -> None:
    """Log an action. No actor means the operator, at the command line."""
    LogEntry.objects.create(task=task, actor=actor, message=message.to_json())


def require_unfrozen(task: Task) -> None:
    # Read again: the task may have been frozen while a long upload was being checked.
    if Task.objects.filter(pk=task.pk, frozen_at__isnull=False).exists():
        raise Forbidden("This task's results are frozen.")

"""The task's record of who did what."""

from yakugo.messages import Message
from yakugo_platform.accounts.models import User
from yakugo_platform.tasks.models import LogEntry, Task


def record(task: Task, actor: User | None, message: Message) -> None:
    """Log an action. No actor means the operator, at the command line."""
    LogEntry.objects.create(task=task, actor=actor, message=message.to_json())

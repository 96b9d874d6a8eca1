from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import Task


def require_unfrozen(task: Task) -> None:
    # Read again: the task may have been frozen while a long upload was being checked.
    if Task.objects.filter(pk=task.pk, frozen_at__isnull=False).exists():
        raise Forbidden("This task's results are frozen.")

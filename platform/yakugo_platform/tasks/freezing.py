from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import Task


def require_unfrozen(task: Task) -> None:
    if task.frozen_at:
        raise Forbidden("This task's results are frozen.")

"""Which buttons a page offers. It asks the functions that the actions themselves obey."""

from collections.abc import Callable

from yakugo_platform.access import Viewer
from yakugo_platform.submissions.allowance import refusal_of
from yakugo_platform.tasks.changes import require_unfrozen


def may_change(viewer: Viewer, rule: Callable[[], object] = object) -> bool:
    """Whether `Viewer.organising`, and an action's own rule, would let the viewer through."""
    rules = (viewer.require_organiser, lambda: require_unfrozen(viewer.task), rule)
    return not any(map(refusal_of, rules))

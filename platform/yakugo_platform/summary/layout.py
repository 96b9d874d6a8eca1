"""The organisers' choices for the summary: its groups of tracks, its metrics and its order."""

from collections import Counter
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from yakugo.messages import InputError, Message
from yakugo.metrics.catalog import METRICS, any_key, ranking_key
from yakugo_platform.access import acting_on
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import clean_name
from yakugo_platform.summary.models import SavedLayout
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Task, Track

MOST_GROUPS = 24
HEAVIEST = 1000

Name = Annotated[str, AfterValidator(clean_name)]
Weight = Annotated[float, Field(gt=0, le=HEAVIEST)]


def _ranking_key(name: str) -> str:
    return ranking_key(key) if (key := any_key(name)) in METRICS else key


class Group(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    tracks: list[str]


class Layout(BaseModel):
    """As task.toml has it. Whatever is empty takes its default."""

    model_config = ConfigDict(extra="forbid")

    groups: Annotated[list[Group], Field(max_length=MOST_GROUPS)] = []
    metrics: list[Annotated[str, AfterValidator(any_key)]] = []
    order_by: str = ""
    weights: dict[Annotated[str, AfterValidator(_ranking_key)], Weight] = {}


def stored_layout(task: Task) -> Layout | None:
    saved = SavedLayout.objects.filter(task=task).first()
    return Layout.model_validate(saved.layout) if saved else None


def set_layout(task: Task, actor: User | None, layout: Layout) -> None:
    with acting_on(task, actor):
        _check(layout, {track.slug: track for track in task.tracks.all()})
        old, new = _told(stored_layout(task) or Layout()), _told(layout)
        if changes := {name: (old[name], new[name]) for name in new if old[name] != new[name]}:
            SavedLayout.objects.update_or_create(
                task=task, defaults={"layout": layout.model_dump()}
            )
            record(task, actor, Message("Set the summary's groups, metrics and order."), changes)


def _check(layout: Layout, tracks: dict[str, Track]) -> None:
    for name, count in Counter(group.name for group in layout.groups).items():
        if count > 1:
            raise InputError("Two groups are named “{group}”.", group=name)
    for group in layout.groups:
        if not group.tracks:
            raise InputError("The group “{group}” has no tracks.", group=group.name)
        for slug in sorted(set(group.tracks).difference(tracks)):
            raise InputError(
                "The group “{group}” has “{slug}”, which is not a track.",
                group=group.name,
                slug=slug,
            )
    reported = {key for track in tracks.values() for key in track.metric_keys}
    for key in sorted({*layout.metrics, *layout.weights} - reported):
        raise InputError("No track reports {metric}.", metric=METRICS[key].title)
    ordering = [group for group in layout.groups if layout.order_by in ("", group.name)]
    if layout.order_by and not ordering:
        raise InputError("“{group}” cannot order the teams: it is no group.", group=layout.order_by)
    for slug in ordering[0].tracks if ordering else ():
        for key in sorted(set(layout.weights).difference(tracks[slug].metric_keys)):
            raise InputError(
                "{metric} cannot order the teams, because {track} does not report it.",
                metric=METRICS[key].title,
                track=slug,
            )


def _told(layout: Layout) -> dict[str, object]:
    """For the log."""
    return layout.model_dump() | {
        "groups": [f"{group.name} ({' '.join(group.tracks)})" for group in layout.groups],
        "weights": [f"{weight!r} × {key}" for key, weight in sorted(layout.weights.items())],
    }

from datetime import datetime
from typing import Any, Literal

from django.db.models import Min, QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema

from yakugo_platform.lookups import find_data, find_viewer
from yakugo_platform.participating.joining import licence_version
from yakugo_platform.participating.report import local_command
from yakugo_platform.tasks.models import Task, Track
from yakugo_platform.web.api import OptionalToken, find_track
from yakugo_platform.web.filters import message
from yakugo_platform.web.views import download

router = Router(tags=["Tasks and data"])


class TaskOut(Schema):
    slug: str
    title: str
    frozen_at: datetime | None
    released_at: datetime | None = Field(description="When a phase's data was first released.")


class TrackOut(Schema):
    slug: str
    source_language: str
    target_language: str
    tokenize: str
    metrics: list[str] = Field(description="Their keys in `scores`, the official one first.")
    official_metric: str
    case_sensitive: bool
    whole_words: bool
    match: Literal["literal", "lemma"]
    condition: Literal["proper", "random", "other", "noterm"] = Field(
        description="Which terms teams get: the scored ones or their glossary, others, or none."
    )

    @staticmethod
    def resolve_tokenize(track: Track) -> str:
        return track.tokenizer

    @staticmethod
    def resolve_metrics(track: Track) -> list[str]:
        return list(track.metric_keys)


class PhaseOut(Schema):
    slug: str
    opens: datetime | None
    closes: datetime | None
    released_at: datetime | None
    time_zone: str
    is_open: bool
    daily_limit: int | None
    total_limit: int | None
    gives_references: bool
    leaderboard: Literal["public", "anonymous", "hidden", "blind"]


class WholeTaskOut(TaskOut):
    description: str
    rules: str
    licence: str
    licence_version: str
    tracks: list[TrackOut]
    phases: list[PhaseOut]


class TestSetOut(Schema):
    track: TrackOut
    phase: PhaseOut
    sentences: int
    files: list[str] = Field(description="Those that you may download.")
    score_command: str | None = Field(
        description="Scores `output.txt` beside them, if they suffice."
    )
    may_upload: bool = Field(description="Whether you are admitted and in time, quota aside.")
    deadline: datetime | None = Field(description="Your team's, with any extension.")
    left_now: int | None = Field(description="How many uploads would be taken now. Null for any.")
    refusal: str | None = Field(description="Why an upload would be refused now.")
    renews_at: datetime | None = Field(description="When you next get more uploads, if in time.")
    left_today: int | None = Field(description="Null for no limit, or without a team.")
    left_in_all: int | None


@router.get("/tasks", response=list[TaskOut], auth=OptionalToken())
def list_tasks(request: HttpRequest) -> QuerySet[Task]:
    """The site's tasks, newest first. Needs no token."""
    return Task.objects.annotate(released_at=Min("phases__released_at")).order_by("-pk")


@router.get("/tasks/{task}", response=WholeTaskOut, auth=OptionalToken())
def get_task(request: HttpRequest, task: str) -> dict[str, Any]:
    """A task's texts, and its tracks and phases that have data. Needs no token."""
    found = find_viewer(request.user, task).task
    return vars(found) | {
        **found.phases.aggregate(released_at=Min("released_at")),
        "licence_version": licence_version(found),
        "tracks": found.tracks.exclude(test_sets=None),
        "phases": found.phases.exclude(test_sets=None),
    }


@router.get("/tasks/{task}/tracks/{track}", response=TestSetOut, auth=OptionalToken())
def get_track(request: HttpRequest, task: str, track: str, phase: str = "") -> dict[str, Any]:
    """A track in the current or the named phase: your files, your deadline and your quota."""
    viewer, test_set = find_track(request, task, track, phase)
    allowance = viewer.allowance(test_set)
    return {
        "track": test_set.track,
        "phase": test_set.phase,
        "sentences": test_set.length,
        "files": viewer.data_names(test_set),
        "score_command": local_command(viewer, test_set),
        "may_upload": allowance.is_open,
        "deadline": allowance.deadline,
        "left_now": allowance.left,
        "refusal": message(allowance.refusal) or None,
        "renews_at": allowance.renews_at,
        "left_today": allowance.quota.left_today if viewer.team else None,
        "left_in_all": allowance.quota.left_in_all if viewer.team else None,
    }


@router.get("/tasks/{task}/tracks/{track}/data/{name}", auth=OptionalToken())
def get_data(
    request: HttpRequest, task: str, track: str, name: str, phase: str = ""
) -> HttpResponse:
    """One of the track's files, such as `source.txt` or `terms.dic`."""
    return download(find_data(*find_track(request, task, track, phase), name), name)

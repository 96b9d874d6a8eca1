from typing import Any

from django.http import HttpRequest
from django.utils.translation import override
from ninja import Router
from pydantic import BaseModel, Field

from yakugo_platform.lookups import find_viewer, list_test_sets
from yakugo_platform.summary.exports import as_data
from yakugo_platform.summary.layout import Group
from yakugo_platform.summary.table import Summary, of_phase
from yakugo_platform.web.api import OptionalToken

router = Router(tags=["Leaderboards"])


class SummaryTrackOut(BaseModel):
    slug: str
    pair: str
    condition: str


class SummaryMetricOut(BaseModel):
    key: str
    higher_is_better: bool


class OrderOut(BaseModel):
    group: str
    weights: dict[str, float] = Field(description="A score is the sum of weight × group's mean.")
    higher_is_better: bool


class SummaryRowOut(BaseModel):
    rank: int | None
    team: str
    baseline: bool
    score: float | None
    means: dict[str, dict[str, float | None]] = Field(
        description="By group and metric. Null if the team lacks one of the group's tracks."
    )
    tracks: dict[str, dict[str, Any]] = Field(description="Each entry's id, name and scores.")


class SummaryOut(BaseModel):
    task: str
    phase: str
    anonymous: bool = Field(description="If so, the rows are your team and the baselines.")
    tracks: list[SummaryTrackOut]
    groups: list[Group]
    metrics: list[SummaryMetricOut]
    order: OrderOut
    rows: list[SummaryRowOut]


@router.get("/tasks/{task}/summary", response=SummaryOut, auth=OptionalToken())
def summary(request: HttpRequest, task: str, phase: str = "") -> dict[str, Any]:
    """Teams by tracks, with means over groups of tracks. A public phase needs no token."""
    viewer = find_viewer(request.user, task)
    with override("en"):  # The default groups' names are keys here.
        return as_data(Summary(viewer, of_phase(list_test_sets(viewer.task), phase)))

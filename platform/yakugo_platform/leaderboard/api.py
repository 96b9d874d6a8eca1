from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from yakugo_platform.leaderboard.board import Board
from yakugo_platform.leaderboard.exports import summary
from yakugo_platform.web.api import OptionalToken, find_track

router = Router(tags=["Leaderboards"])


class RowOut(BaseModel):
    """An entry. Each of the track's metrics, and any human scores, join these under their keys."""

    model_config = ConfigDict(extra="allow")

    rank: int | None
    id: int | None
    team: str
    name: str
    baseline: bool
    intervals: dict[str, tuple[float, float]]


class RankedRowOut(RowOut):
    rank_range: tuple[int, int]
    cluster: int
    domains: dict[str, dict[str, float]] = {}


class LeaderboardOut(BaseModel):
    task: str
    track: str
    phase: str
    signature: str
    official_metric: str
    caveats: list[str] = Field(description="What a reader of the human scores must be told.")
    domains: dict[str, int]
    rows: list[RankedRowOut]
    unranked: list[RowOut]
    unranked_pages: int


@router.get(
    "/tasks/{task}/tracks/{track}/leaderboard", response=LeaderboardOut, auth=OptionalToken()
)
def leaderboard(
    request: HttpRequest, task: str, track: str, phase: str = "", page: int = 1
) -> dict[str, Any]:
    """The ranked entries, and one page of the others. A public leaderboard needs no token."""
    board = Board(*find_track(request, task, track, phase))
    others = board.unranked(page)
    return summary(board) | {"unranked": list(others), "unranked_pages": others.paginator.num_pages}

from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import override
from ninja import Query, Router
from pydantic import BaseModel, Field

from yakugo.correlation.results import Agreement, MetricComparison, MetricCorrelation, ScoredSystem
from yakugo.correlation.verdicts import Verdict
from yakugo.messages import InputError
from yakugo_platform.human.correlations import samples
from yakugo_platform.human.correlations.computing import everything
from yakugo_platform.human.correlations.exports import as_data
from yakugo_platform.human.rankings.visible import standings_of, visible_evaluations
from yakugo_platform.lookups import find_viewer
from yakugo_platform.web.api import OptionalToken

router = Router(tags=["Leaderboards"])


class BySystemOut(BaseModel):
    metrics: list[MetricCorrelation]
    pairs: list[MetricComparison]
    verdicts: list[Verdict]


class TrackCorrelationsOut(BySystemOut):
    name: str


class CorrelationsOut(BySystemOut):
    human: str
    caveats: list[str] = Field(description="What a reader of the human scores must be told.")
    tracks: list[TrackCorrelationsOut] = Field(description="Each alone, if several are pooled.")
    by_segment: list[Agreement] = Field(description="Each track, and then each of its domains.")
    systems: list[ScoredSystem]


@router.get("/tasks/{task}/correlations", response=CorrelationsOut, auth=OptionalToken())
def correlations(
    request: HttpRequest,
    task: str,
    ranking: Annotated[list[int], Query(default_factory=list)],
    human: Literal["mean", "z"] = "mean",
) -> dict[str, Any]:
    """Each metric against people. Published rankings need no token.

    `ranking` is the id of a human ranking to pool. The default is each test set's main one.
    """
    viewer = find_viewer(request.user, task)
    offered = visible_evaluations(viewer)
    if set(ranking) - {each.pk for each in offered}:
        raise Http404
    chosen = samples.choose(offered, list(map(str, ranking)))
    with override("en"):
        sample = samples.sample_of_rankings(standings_of(viewer, chosen), human)
    if sample.is_being_scored:
        raise InputError("Some of these systems are being scored. The correlations follow.")
    return as_data(sample, everything(viewer, sample))

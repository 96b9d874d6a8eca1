"""What this app's views share: finding the rows that an address names, and waiting for a job."""

from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.human.rankings.sources import is_current, outdated
from yakugo_platform.human.rankings.visible import (
    Standings,
    as_shown,
    caveats_of,
    evaluations_of,
    may_see,
    standings_of,
)
from yakugo_platform.jobs.kinds import JobKind
from yakugo_platform.jobs.models import Job


def find_evaluation(viewer: Viewer, pk: int) -> Evaluation:
    evaluation = get_object_or_404(evaluations_of(viewer.task), pk=pk)
    if not may_see(viewer, evaluation):
        raise Http404
    return as_shown(viewer, evaluation)


def find_standings(viewer: Viewer, pk: int) -> Standings:
    if not (found := standings_of(viewer, [find_evaluation(viewer, pk)])):
        raise Http404
    return found[0]


def evaluation_context(
    request: HttpRequest, viewer: Viewer, evaluation: Evaluation
) -> dict[str, Any]:
    """What `human/evaluation_page.html` needs, with the job to wait for if there is one."""
    is_old = viewer.is_organiser and not is_current(evaluation)
    job = awaited(request, rank_evaluation, evaluation.pk) if is_old else None
    caveats = caveats_of([evaluation])
    return {"viewer": viewer, "evaluation": evaluation, "job": job, "caveats": caveats}


def update_rankings(request: HttpRequest, viewer: Viewer, evaluations: list[Evaluation]) -> bool:
    """Have old rankings computed again for an organiser, and say whether to wait for any."""
    old = outdated(evaluations) if viewer.is_organiser else []
    jobs = [awaited(request, rank_evaluation, each.pk) for each in old]
    return any(job.is_active for job in jobs)


def awaited(request: HttpRequest, kind: JobKind, subject_id: int) -> Job:
    """The job that brings a page up to date.

    Opening the page queues it. The page's own polling does not, or it would never rest while
    ratings keep arriving.
    """
    latest = kind.latest(subject_id)
    if latest and (latest.is_active or "HX-Request" in request.headers):
        return latest
    return kind.enqueue(subject_id)

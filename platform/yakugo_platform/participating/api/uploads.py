from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile

from yakugo_platform.access import Viewer
from yakugo_platform.jobs.arrival import arrived_at
from yakugo_platform.lookups import find_upload_target, find_viewer
from yakugo_platform.participating.uploading import upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import received
from yakugo_platform.web.metrics import metric_columns

router = Router(tags=["Submissions"])


class MetricOut(Schema):
    key: str
    title: str
    digits: int = Field(description="Decimals to show. Until the release, scores have at most 2.")


class SubmissionOut(Schema):
    id: int
    status: Literal["queued", "running", "waiting", "scored", "failed"]
    name: str
    track: str
    phase: str
    official_metric: str = Field(description="The key of the score that ranks it.")
    metrics: list[MetricOut] = Field(description="The track's, the official one first.")
    created_at: datetime
    url: str
    warnings: list[str]
    error: str | None
    scores: dict[str, Any] | None
    """Null until the entry is scored, and in a blind phase."""


def present(request: HttpRequest, viewer: Viewer, submission: Submission) -> dict[str, Any]:
    warnings = list(map(message, submission.warnings))
    test_set, scores = submission.test_set, viewer.scores_of(submission)
    return {
        "id": submission.pk,
        "status": submission.status,
        "name": submission.name,
        "track": test_set.track.slug,
        "phase": test_set.phase.slug,
        "official_metric": test_set.track.official_metric,
        "metrics": metric_columns(viewer, test_set),
        "created_at": submission.created_at,
        "url": request.build_absolute_uri(submission.get_absolute_url()),
        "warnings": warnings,
        "error": message(submission.failure) or None,
        "scores": scores
        and {
            "name": submission.name,
            **scores,
            "intervals": viewer.rounded_scores(test_set, submission.intervals),
            "without_near_misses": viewer.mended_scores_of(submission),
            "signature": submission.signature,
            "warnings": warnings,
        },
    }


@router.post("/tasks/{task}/tracks/{track}/submissions", response={202: SubmissionOut})
def submit(
    request: HttpRequest,
    task: str,
    track: str,
    file: File[UploadedFile],
    name: Form[str] = "",
    method: Form[str] = "",
    outside_resources: Form[str] = "",
    encoding: Form[str] = "utf-8",
    phase: str = "",
) -> Status:
    """Upload an output. It is stored before this returns, and scored soon after.

    If several phases are open to your team, name one.
    """
    viewer, arrived = find_viewer(request.user, task), arrived_at(request)
    test_set = find_upload_target(viewer, track, phase, arrived)
    about = {"method": method, "outside_resources": outside_resources}
    submission = upload(
        viewer, test_set, received(file), name, encoding, arrived, even_if_wrong=True, **about
    )
    return Status(202, present(request, viewer, submission))

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import File, Form, Router, Schema, Status, UploadedFile

from yakugo_platform.access import Viewer
from yakugo_platform.participating.uploading import upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.web.api import find_track
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import received

router = Router(tags=["Submissions"])


class SubmissionOut(Schema):
    id: int
    status: Literal["queued", "running", "scored", "failed"]
    name: str
    track: str
    phase: str
    created_at: datetime
    url: str
    warnings: list[str]
    error: str | None
    scores: dict[str, Any] | None
    """Null until the entry is scored, and in a blind phase."""


def present(request: HttpRequest, viewer: Viewer, submission: Submission) -> dict[str, Any]:
    warnings = list(map(message, submission.warnings))
    scores = viewer.scores_of(submission)
    return {
        "id": submission.pk,
        "status": submission.status,
        "name": submission.name,
        "track": submission.test_set.track.slug,
        "phase": submission.test_set.phase.slug,
        "created_at": submission.created_at,
        "url": request.build_absolute_uri(submission.get_absolute_url()),
        "warnings": warnings,
        "error": message(submission.failure) or None,
        "scores": scores
        and {
            "name": submission.name,
            **scores,
            "intervals": submission.intervals,
            "without_near_misses": submission.mended_scores,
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
    """Upload an output. It is stored before this returns, and scored soon after."""
    viewer, test_set = find_track(request, task, track, phase)
    about = {"method": method, "outside_resources": outside_resources}
    submission = upload(viewer, test_set, received(file), name, encoding, **about)
    return Status(202, present(request, viewer, submission))

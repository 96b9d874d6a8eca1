from typing import Any

from django.http import HttpRequest
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile

from yakugo_platform.jobs.arrival import arrived_at
from yakugo_platform.lookups import find_viewer
from yakugo_platform.participating.api.uploads import SubmissionOut, present
from yakugo_platform.participating.batches import Batch
from yakugo_platform.participating.matching import Evidence
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import received

router = Router(tags=["Submissions"])


class MatchOut(Schema):
    file: str
    track: str | None
    phase: str | None
    evidence: Evidence | None = Field(description="What told its track.")
    question: str | None = Field(description="If nothing did, what is left open.")
    refusal: str | None = Field(description="Why an upload there would be refused.")
    warnings: list[str]
    seems_wrong: bool


@router.post("/tasks/{task}/uploads/match", response=list[MatchOut])
def match_files(
    request: HttpRequest,
    task: str,
    files: File[list[UploadedFile]],
    tracks: Form[list[str]] = [],  # noqa: B006 (Ninja copies it.)
    encoding: Form[str] = "utf-8",
    phase: str = "",
) -> list[dict[str, Any]]:
    """Find each file's track. Nothing is stored, and no quota is used.

    To choose some yourself, give `tracks`: one for each file, and empty for the others.
    """
    batch = Batch.of(find_viewer(request.user, task), phase, arrived_at(request))
    return [
        {
            "file": each.file.name,
            "track": each.test_set and each.test_set.track.slug,
            "phase": each.test_set and each.test_set.phase.slug,
            "evidence": each.evidence,
            "question": message(each.question) or None,
            "refusal": each.refusal and message(each.refusal.message),
            "warnings": list(map(message, each.warnings)),
            "seems_wrong": each.seems_wrong,
        }
        for each in batch.match(list(map(received, files)), tracks or [""] * len(files), encoding)
    ]


@router.post("/tasks/{task}/uploads", response={202: list[SubmissionOut]})
def upload_files(
    request: HttpRequest,
    task: str,
    files: File[list[UploadedFile]],
    tracks: Form[list[str]],
    name: Form[str] = "",
    method: Form[str] = "",
    outside_resources: Form[str] = "",
    encoding: Form[str] = "utf-8",
    anyway: Form[bool] = False,
    phase: str = "",
) -> Status:
    """Upload each file to the track in the same place of `tracks`: all of them, or none.

    A file that seems wrong is refused, unless `anyway` is true.
    """
    viewer = find_viewer(request.user, task)
    batch = Batch.of(viewer, phase, arrived_at(request))
    matches = batch.match(list(map(received, files)), tracks, encoding)
    confirmed = [each.file.name for each in matches if anyway]
    about = {"name": name, "method": method, "outside_resources": outside_resources}
    entries = batch.upload(matches, confirmed, **about)
    return Status(202, [present(request, viewer, entry) for entry in entries])

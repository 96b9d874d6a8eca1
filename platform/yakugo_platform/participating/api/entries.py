"""The API for a team's entries once they are uploaded."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Field, Router, Schema

from yakugo_platform.access import Viewer
from yakugo_platform.lookups import find_output, find_submission, find_viewer
from yakugo_platform.participating import entries
from yakugo_platform.participating.api.uploads import SubmissionOut, present
from yakugo_platform.submissions.models import Submission
from yakugo_platform.web.views import download

router = Router(tags=["Submissions"])

ENTRIES_PER_PAGE = 100


class EntryOut(SubmissionOut):
    team: str | None
    method: str
    outside_resources: str
    primary: bool = Field(description="Whether the leaderboard ranks this entry.")
    human_evaluation: bool
    withdrawn: bool
    disqualification: str | None


class EntriesOut(Schema):
    submissions: list[EntryOut]
    count: int
    pages: int


class Description(Schema):
    name: str | None = None
    method: str | None = None
    outside_resources: str | None = None


def _find_own(request: HttpRequest, submission_id: int) -> tuple[Viewer, Submission]:
    viewer, submission = find_submission(request.user, submission_id)
    if not viewer.may_inspect(submission):
        raise Http404
    return viewer, submission


def _entry(
    request: HttpRequest, viewer: Viewer, submission: Submission, ranked: set[int] | None = None
) -> dict[str, Any]:
    if ranked is None:
        ranked = set(submission.test_set.submissions.filter(team=submission.team).ranked_ids())
    return present(request, viewer, submission) | {
        "team": submission.team.name if submission.team else None,
        "method": submission.method,
        "outside_resources": submission.outside_resources,
        "primary": submission.pk in ranked,
        "human_evaluation": submission.for_human_evaluation,
        "withdrawn": submission.withdrawn_at is not None,
        "disqualification": submission.disqualification or None,
    }


@router.get("/tasks/{task}/submissions", response=EntriesOut)
def list_submissions(request: HttpRequest, task: str, page: int = 1) -> dict[str, Any]:
    """Your team's entries, newest first, 100 to a page. An organiser gets all teams'."""
    viewer = find_viewer(request.user, task)
    submissions = viewer.inspectable_submissions()
    pages = Paginator(submissions.with_context().order_by("-pk"), ENTRIES_PER_PAGE)
    listed = pages.page(page) if page in pages.page_range else []
    ranked = set(submissions.ranked_ids())
    return {
        "submissions": [_entry(request, viewer, submission, ranked) for submission in listed],
        "count": pages.count,
        "pages": pages.num_pages,
    }


@router.get("/submissions/{int:id}", response=SubmissionOut)
def get_submission(request: HttpRequest, id: int) -> dict[str, Any]:
    """One of your team's entries, with its scores once they are known."""
    return present(request, *_find_own(request, id))


@router.patch("/submissions/{int:id}", response=EntryOut)
def describe(request: HttpRequest, id: int, body: Description) -> dict[str, Any]:
    """Change any of an entry's name, method and outside resources."""
    viewer, submission = _find_own(request, id)
    entries.describe(viewer, submission, **body.model_dump())
    return _entry(request, viewer, submission)


@router.post("/submissions/{int:id}/primary", response=EntryOut)
def choose_primary(request: HttpRequest, id: int) -> dict[str, Any]:
    """Have your team ranked by this entry, rather than by its latest. Until the deadline."""
    viewer, submission = _find_own(request, id)
    entries.choose_primary(viewer, submission)
    return _entry(request, viewer, submission)


@router.post("/submissions/{int:id}/human-evaluation", response=EntryOut)
def enter_human_evaluation(request: HttpRequest, id: int) -> dict[str, Any]:
    """Put the entry forward for human evaluation."""
    viewer, submission = _find_own(request, id)
    entries.set_human_evaluation(viewer, submission, True)
    return _entry(request, viewer, submission)


@router.delete("/submissions/{int:id}/human-evaluation", response=EntryOut)
def leave_human_evaluation(request: HttpRequest, id: int) -> dict[str, Any]:
    """Take the entry out of human evaluation."""
    viewer, submission = _find_own(request, id)
    entries.set_human_evaluation(viewer, submission, False)
    return _entry(request, viewer, submission)


@router.post("/submissions/{int:id}/withdraw", response=EntryOut)
def withdraw(request: HttpRequest, id: int) -> dict[str, Any]:
    """Take the entry off the leaderboard. Until the deadline. Its quota is not given back."""
    viewer, submission = _find_own(request, id)
    entries.withdraw(viewer, submission)
    return _entry(request, viewer, submission)


@router.get("/submissions/{int:id}/file")
def get_file(request: HttpRequest, id: int) -> HttpResponse:
    """The uploaded file, byte for byte."""
    upload = find_output(request.user, id).upload
    return download(bytes(upload.data), upload.file_name)

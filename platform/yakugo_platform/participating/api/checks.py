from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, File, Form, Router, Schema, UploadedFile

from yakugo.diagnosis.output_checks import is_wrong_file
from yakugo_platform.accounts.users import signed_in
from yakugo_platform.doubts.guesses import ask, find_doubts
from yakugo_platform.lookups import find_upload_target, find_viewer
from yakugo_platform.participating.api.doubts import DoubtsOut, present_doubts
from yakugo_platform.participating.doubtful import find_guess
from yakugo_platform.participating.failures import miss_rows
from yakugo_platform.participating.report import diagnose, kind_of_given_terms
from yakugo_platform.submissions.entering import read_upload
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import received

router = Router(tags=["Submissions"])


class MissOut(Schema):
    line: int = Field(description="From 1.")
    term: str
    found: str | None = Field(description="For a near miss, what the line has instead.")
    causes: list[str]


class CheckOut(Schema):
    track: str
    phase: str
    sentences: int
    terms: Literal["scored", "other", "glossary", "none"] = Field(
        description="What was checked: the scored terms or, where those are secret, the given ones."
    )
    failing_sentences: int
    exact_match: float
    term_recall: float
    near_misses: int
    warnings: list[str]
    seems_wrong: bool = Field(description="Whether a warning says that it is the wrong file.")
    misses: list[MissOut] = Field(description="All of them, near misses first.")
    doubts: DoubtsOut | None = Field(description="Null unless the task's checks are estimated.")


@router.post("/tasks/{task}/tracks/{track}/check", response=CheckOut)
def check(
    request: HttpRequest,
    task: str,
    track: str,
    file: File[UploadedFile],
    encoding: Form[str] = "utf-8",
    phase: str = "",
) -> dict[str, Any]:
    """Check an output's format and terms. No entry is made, and no quota is used.

    Where the organisers offer it, a guess at the likeliest bad sentences follows at `/doubts/{id}`.
    """
    viewer = find_viewer(request.user, task)
    test_set = find_upload_target(viewer, track, phase)
    viewer.require_entrant(test_set)
    sent = received(file)
    output = read_upload(test_set, sent, encoding)
    ask(viewer, test_set, sent.name, output)
    found = find_doubts(viewer, test_set, output)
    diagnosis = diagnose(test_set, output.lines)
    return {
        "track": test_set.track.slug,
        "phase": test_set.phase.slug,
        "sentences": len(output.lines),
        "terms": kind_of_given_terms(test_set),
        "failing_sentences": len(diagnosis.failures),
        "exact_match": diagnosis.exact_match,
        "term_recall": diagnosis.term_recall,
        "near_misses": diagnosis.near_misses,
        "warnings": list(map(message, output.warnings)),
        "seems_wrong": is_wrong_file(output.warnings),
        "misses": miss_rows(diagnosis, output.lines),
        "doubts": found and present_doubts(request, found),
    }


@router.get("/doubts/{int:id}", response=DoubtsOut)
def doubts(request: HttpRequest, id: int) -> dict[str, Any]:
    """A weak guess at a checked file's likeliest bad sentences. Ask until it is not pending."""
    return present_doubts(request, find_guess(signed_in(request), id)[1])

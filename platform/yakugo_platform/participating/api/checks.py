from typing import Any

from django.http import HttpRequest
from ninja import Field, File, Form, Router, Schema, UploadedFile

from yakugo.diagnosis.failures import Miss
from yakugo_platform.participating.report import diagnose
from yakugo_platform.submissions.entering import read_upload
from yakugo_platform.web.api import find_track
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import received

router = Router(tags=["Submissions"])


class MissOut(Schema):
    line: int = Field(description="From 1.")
    term: str
    found: str | None = Field(description="For a near miss, what the line has instead.")
    causes: list[str]


class CheckOut(Schema):
    sentences: int
    failing_sentences: int
    exact_match: float
    term_recall: float
    near_misses: int
    warnings: list[str]
    misses: list[MissOut]


@router.post("/tasks/{task}/tracks/{track}/check", response=CheckOut)
def check(
    request: HttpRequest,
    task: str,
    track: str,
    file: File[UploadedFile],
    encoding: Form[str] = "utf-8",
    phase: str = "",
) -> dict[str, Any]:
    """Check an output's format and terms. Nothing is stored, and no quota is used."""
    viewer, test_set = find_track(request, task, track, phase)
    viewer.require_entrant(test_set)
    lines, warnings = read_upload(test_set, received(file), encoding)
    diagnosis = diagnose(test_set, lines)
    return {
        "sentences": len(lines),
        "failing_sentences": len(diagnosis.failures),
        "exact_match": diagnosis.exact_match,
        "term_recall": diagnosis.term_recall,
        "near_misses": diagnosis.near_misses,
        "warnings": list(map(message, warnings)),
        "misses": [
            {"line": index + 1, **_miss(miss, lines[index])}
            for index, misses in diagnosis.failures
            for miss in misses
        ],
    }


def _miss(miss: Miss, line: str) -> dict[str, Any]:
    if near := miss.near:
        return {"term": miss.term, "found": line[near.start : near.end], "causes": near.causes}
    return {"term": miss.term, "found": None, "causes": []}

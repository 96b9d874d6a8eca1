"""Ratings with what only the test set knows: their domains, and the texts that their spans mark."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from yakugo.messages import InputError, Message
from yakugo.ratings.methods import Method
from yakugo.ratings.spellings import spellings
from yakugo_platform.annotation.spellings import reference_spellings
from yakugo_platform.human.models import REFERENCE, Evaluation
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.matching import Matches
from yakugo_platform.human.rankings.rated_texts import rated_texts
from yakugo_platform.submissions.models import Upload
from yakugo_platform.tasks.texts import texts_of

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings

Lines = dict[str, int]


def needs_test_set(evaluation: Evaluation, ratings: "Ratings") -> bool:
    """For what `placed` adds, or for the terms that post-edits are set against."""
    return _is_placed(evaluation, ratings) or ratings.are_post_edits


def _is_placed(evaluation: Evaluation, ratings: "Ratings") -> bool:
    return evaluation.method == Method.wmt24 or ratings.has("spans")


def placed(evaluation: Evaluation, ratings: "Ratings") -> "Ratings":
    """A campaign's own ratings have both already, as they were when it opened."""
    if evaluation.campaign_id or not _is_placed(evaluation, ratings):
        return ratings
    lines = segment_lines(evaluation)
    ratings = _with_domains(evaluation, ratings, lines)
    if ratings.has("spans"):
        return with_rated_texts(evaluation, ratings, lines, evaluation.matches)
    return ratings


def _with_domains(evaluation: Evaluation, ratings: "Ratings", lines: Lines) -> "Ratings":
    from yakugo.ratings.documents import with_documents

    documents = texts_of(evaluation.test_set).documents or []
    if not any(domain for domain, _ in documents):
        return ratings
    try:
        return with_documents(ratings, documents, lines)
    except InputError:
        warning = Message(
            "The test set's domains are not used, because some rated segments are not known to be"
            " its lines."
        )
        return replace(ratings, warnings=[*ratings.warnings, warning])


def with_rated_texts(
    evaluation: Evaluation, ratings: "Ratings", lines: Lines, matches: Matches
) -> "Ratings":
    from yakugo.ratings.offsets import with_texts

    rated = rated_texts(evaluation)

    @cache
    def outputs(system: str) -> list[str]:
        match = matches.get(system)
        if match == REFERENCE:
            return _as_written(rated.references, reference_spellings(evaluation.test_set))
        upload = Upload.objects.filter(submission=match).first() if isinstance(match, int) else None
        return _as_written(upload.lines, spellings(bytes(upload.data))) if upload else []

    def line_of(texts: list[str], segment: str) -> str:
        line = lines.get(segment, 0)
        return texts[line - 1] if 0 < line <= len(texts) else ""

    return with_texts(
        ratings,
        lambda system, segment: line_of(outputs(system), segment),
        lambda segment: line_of(rated.sources, segment),
    )


def _as_written(lines: list[str], written: dict[str, str]) -> list[str]:
    """Appraise was given the file's own characters, and NFC may have joined or split some."""
    return [written.get(line, line) for line in lines]

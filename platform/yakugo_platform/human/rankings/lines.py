"""Which line of the test set each rated segment is."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from yakugo_platform.human.models import Evaluation
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.texts import texts_of

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings
    from yakugo.ratings.placing import Evidence


def segment_lines(evaluation: Evaluation) -> dict[str, int]:
    """Each segment's line, from 1: as the evidence shows, or else as an organiser said.

    It is worked out when asked for, so documents that the test set gains later count too.
    """
    from yakugo.ratings.placing import Evidence, numbered_from, place

    test_set = evaluation.test_set
    if evaluation.campaign_id:
        return {str(line): line for line in range(1, test_set.length + 1)}
    if not evaluation.has_lines:
        return {}
    evidence, listed = list(map(Evidence._make, evaluation.evidence)), texts_of(test_set).documents
    documents = [document for _, document in listed] if listed else None
    if (lines := place(evidence, test_set.length, documents)) or evaluation.first_line is None:
        return lines
    return numbered_from(evaluation.first_line, evidence, test_set.length, documents)


def evidence_of(evaluation: Evaluation, ratings: "Ratings") -> list["Evidence"]:
    from yakugo.ratings.placing import gather

    if evaluation.campaign_id:
        return []
    segments = ratings.segment.take(ratings.counted).present()
    return gather(segments, ratings.clues, _versions(evaluation))


def _versions(evaluation: Evaluation) -> Iterator[list[str]]:
    texts = texts_of(evaluation.test_set)
    yield from (texts.sources, *texts.references)
    matched = [match for match in evaluation.matches.values() if isinstance(match, int)]
    yield from map(lines_of, evaluation.test_set.submissions.filter(pk__in=matched))

"""What the proposals, the editors' answers and the checkers' scores add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple, cast

from django.db.models import QuerySet

from yakugo.ratings.agreement import agreement
from yakugo.ratings.model import Kind, Rating, Ratings
from yakugo.termlists.lists import Inconsistency, find_inconsistencies
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.ratings import left_out
from yakugo_platform.termlists.models import Draft

Row = tuple[str, str]
"""A source term, which is empty if it is not known, and its target term."""


@dataclass
class Pair:
    context: list[list[str]]
    """For each of the two sentences: the text before the term, the term, and the text after it."""
    scores: list[float] = field(default_factory=list)
    is_kept: bool = True

    @property
    def row(self) -> Row:
        return self.context[0][1].strip(), self.context[1][1].strip()

    @property
    def mean(self) -> float | None:
        return fmean(self.scores) if self.scores else None


class Sentence(NamedTuple):
    number: int
    source: str
    reference: str
    pairs: list[Pair]


class Agreement(NamedTuple):
    pairs: int
    """Those with two scores or more."""
    percent: float
    """The share of them whose scores all lie on one side of the threshold."""
    alpha: float | None
    """Krippendorff's interval alpha of the scores."""


class Outcome:
    """A sentence that no editor has answered keeps its proposals. Once there is a checking
    campaign, a pair is kept only if it has scores and their mean reaches the threshold."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        edits = dict(_answered(draft.editing).values_list("sentence", "data"))
        self.edited = len(edits)
        spans: dict[int, Any] = dict(enumerate(draft.proposals)) | edits
        self.sentences = [
            Sentence(index + 1, source, reference, _pairs((source, reference), spans[index]))
            for index, (source, reference) in enumerate(draft.sentences)
        ]
        self.pairs = [pair for sentence in self.sentences for pair in sentence.pairs]
        if draft.checking:
            self._apply_scores()

    @property
    def proposed(self) -> int:
        return sum(map(len, self.draft.proposals))

    @property
    def kept(self) -> int:
        return sum(pair.is_kept for pair in self.pairs)

    @property
    def unscored(self) -> int:
        return sum(not pair.scores for pair in self.pairs)

    @cached_property
    def lists(self) -> list[list[Row]]:
        return [[p.row for p in sentence.pairs if p.is_kept] for sentence in self.sentences]

    @cached_property
    def inconsistencies(self) -> list[Inconsistency]:
        sides = ("source", "target")
        pairs = [[dict(zip(sides, row, strict=True)) for row in rows] for rows in self.lists]
        return find_inconsistencies(pairs, sides)

    @cached_property
    def agreement(self) -> Agreement | None:
        if not (pairs := [pair for pair in self.pairs if len(pair.scores) > 1]):
            return None
        # Alpha needs to know only that a pair's scores come from different people.
        ratings = Ratings.of(
            Rating(annotator=str(nth), system="", segment=str(index), kind=Kind.output, score=score)
            for index, pair in enumerate(pairs)
            for nth, score in enumerate(pair.scores)
        )
        agreed = sum(not self.is_disputed(pair) for pair in pairs)
        return Agreement(
            len(pairs), 100 * agreed / len(pairs), agreement(ratings, ratings.score).alpha
        )

    def is_disputed(self, pair: Pair) -> bool:
        return len({score >= self.draft.threshold for score in pair.scores}) > 1

    def _apply_scores(self) -> None:
        scores: dict[tuple[int, Row], list[float]] = {}
        answers = _answered(self.draft.checking).values_list("sentence", "content", "score")
        for index, content, score in answers:
            row = content["source"], content["text"]
            scores.setdefault((index, row), []).append(cast(float, score))
        for index, sentence in enumerate(self.sentences):
            for pair in sentence.pairs:
                pair.scores = scores.get((index, pair.row), [])
                pair.is_kept = pair.mean is not None and pair.mean >= self.draft.threshold


def _answered(campaign: Campaign | None) -> QuerySet[Item]:
    """The answers that count, the latest last."""
    if campaign is None:
        return Item.objects.none()
    batches = campaign.batches.exclude(annotator__in=left_out(campaign))
    return Item.objects.filter(batch__in=batches).exclude(stamp="").order_by("answered_at")


def _pairs(texts: Sequence[str], spans: Sequence[dict[str, Any]]) -> list[Pair]:
    """In the source's order, each spelling once."""
    pairs: dict[Row, Pair] = {}
    for span in sorted(spans, key=lambda span: span["source"]):
        if span.get("kept", True):
            sides = zip(texts, (span["source"], span["target"]), strict=True)
            pair = Pair(
                [[text[:start], text[start:end], text[end:]] for text, (start, end) in sides]
            )
            pairs.setdefault(pair.row, pair)
    return list(pairs.values())

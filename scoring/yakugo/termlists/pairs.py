"""A term pair at its place in a sentence and the sentence's translation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from yakugo.formats.contents import TermPair
from yakugo.messages import InputError
from yakugo.terms.words import Span as Span

MIN_CONFIDENCE = 0.05
"""The default is low, since an editor rejects a pair with one key but adds one with several."""


def overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


@dataclass(frozen=True, slots=True)
class AlignedTerm:
    source: str
    target: str
    source_span: Span
    target_span: Span
    confidence: float = 1.0
    """From 0 to 1. Only a glossary's entry, or a pair that a person chose, has 1."""

    @classmethod
    def between(
        cls, source: str, source_span: Span, target: str, target_span: Span, confidence: float = 1.0
    ) -> Self:
        """The pair that two spans mark in their sentences."""
        source_term, target_term = source[slice(*source_span)], target[slice(*target_span)]
        return cls(source_term, target_term, source_span, target_span, confidence)

    def flipped(self) -> "AlignedTerm":
        return AlignedTerm(
            self.target, self.source, self.target_span, self.source_span, self.confidence
        )

    def to_pair(self, languages: tuple[str, str]) -> TermPair:
        return {languages[0]: self.source, languages[1]: self.target}


def without_overlaps(terms: Iterable[AlignedTerm]) -> list[AlignedTerm]:
    """Keep each term that neither overlaps nor repeats an earlier one; then sort by source span."""
    kept: list[AlignedTerm] = []
    for term in terms:
        if not any(
            overlap(term.source_span, other.source_span)
            or overlap(term.target_span, other.target_span)
            or (term.source == other.source and term.target.lower() == other.target.lower())
            for other in kept
        ):
            kept.append(term)
    return sorted(kept, key=lambda term: term.source_span)


def check_parallel(source_count: int, reference_count: int) -> None:
    if source_count != reference_count:
        raise InputError(
            "There are {sources} source sentences but {references} references.",
            sources=source_count,
            references=reference_count,
        )

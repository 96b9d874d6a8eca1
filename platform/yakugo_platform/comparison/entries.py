"""Which entries a viewer may compare, and how much of a comparison they may see."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.http import Http404

from yakugo_platform.access import Viewer, round_off
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms
from yakugo_platform.web.metrics import metric_digits

_FIELDS = ("test_set", "team__name", "name", "status", "withdrawn_at", "disqualification", "scores")


@dataclass
class Choices:
    viewer: Viewer
    test_set: TestSet

    @cached_property
    def _visible(self) -> list[Submission]:
        entries = self.test_set.submissions.select_related("team").only(*_FIELDS).order_by("-pk")
        return [entry for entry in entries if self.viewer.may_see(entry)]

    @cached_property
    def ranked(self) -> list[Submission]:
        """Best first, unless that order would tell of scores that the viewer may not see."""
        ids = set(self.test_set.submissions.ranked_ids())
        entries = [entry for entry in self._visible if entry.pk in ids]
        official = self.test_set.track.official
        scores = {e: (self.viewer.scores_of(e) or {}).get(official.key, 0) for e in entries}
        return sorted(entries, key=lambda entry: -official.merit(scores[entry]))

    @cached_property
    def others(self) -> list[Submission]:
        """Latest first."""
        ranked = set(self.ranked)
        return [entry for entry in self._visible if entry.scores and entry not in ranked]

    def pick(self, a: str, b: str) -> tuple[Submission, Submission] | None:
        """The entries with these ids. By default, the viewer's own against the best other."""
        first, second = self._find(a), self._find(b)
        listed = self.ranked + self.others
        own_first = sorted(listed, key=lambda entry: not self.viewer.owns(entry))
        first = first or next((entry for entry in own_first if entry != second), None)
        second = second or next((entry for entry in listed if entry != first), None)
        return (first, second) if first and second else None

    def _find(self, typed: str) -> Submission | None:
        found = next((entry for entry in self._visible if str(entry.pk) == typed), None)
        if typed and not found:
            raise Http404
        return found


@dataclass(frozen=True)
class Rights:
    scores: bool
    terms: bool
    sentences: bool
    references: bool
    gaps: bool
    """Each sentence's score, and whatever else is counted against its reference."""
    scored_terms: bool
    """If not, the terms that are shown and counted are those that teams were given."""
    digits: Mapping[str, int]
    """By metric, the decimals to show."""
    is_exact: bool
    """Whether the viewer may know the further ones."""

    def rounded(self, metric: str, figure: float) -> float:
        return figure if self.is_exact else round_off(figure, self.digits[metric])

    @classmethod
    def of(cls, viewer: Viewer, a: Submission, b: Submission) -> Self:
        scores = viewer.may_see_scores(a) and viewer.may_see_scores(b)
        sentences = viewer.may_read_output(a) and viewer.may_read_output(b)
        is_exact = viewer.may_read_references(a.test_set.phase)
        references = sentences and is_exact
        terms = sentences or (scores and viewer.may_read_sources(a.test_set))
        scored_terms = viewer.may_know_scored_terms(a.test_set)
        terms = terms and (scored_terms or any(given_terms(a.test_set).lists))
        gaps = references and scores
        digits = {k: metric_digits(viewer, a.test_set, k) for k in a.test_set.track.metric_keys}
        return cls(scores, terms, sentences, references, gaps, scored_terms, digits, is_exact)

"""Which entries a viewer may compare, and how much of a comparison they may see."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.http import Http404

from yakugo.metrics.catalog import OFFICIAL
from yakugo_platform.access import Viewer
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet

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
        return sorted(entries, key=lambda e: -(self.viewer.scores_of(e) or {}).get(OFFICIAL, 0))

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

    @classmethod
    def of(cls, viewer: Viewer, a: Submission, b: Submission) -> Self:
        scores = viewer.may_see_scores(a) and viewer.may_see_scores(b)
        sentences = viewer.may_read_output(a) and viewer.may_read_output(b)
        references = sentences and viewer.may_read_references(a.test_set.phase)
        terms = sentences or (scores and viewer.may_read_sources(a.test_set))
        return cls(scores, terms, sentences, references, gaps=references and scores)

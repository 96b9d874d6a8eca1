"""Two entries of one test set. Each figure is worked out once, for whoever may see it."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from yakugo.metrics.arrays import Floats
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.significance import Bootstrap
from yakugo.metrics.tokenizers import Tokenizer
from yakugo.terms import shown
from yakugo_platform.comparison import buckets
from yakugo_platform.comparison.ngrams import NgramGains, ngram_gains
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.stored import lines_of, statistics_of
from yakugo_platform.tasks.texts import given_terms, texts_of


class TermGain(NamedTuple):
    term: str
    gained: int
    """Sentences in which this entry meets the term and the other does not."""
    listed: int

    @property
    def text(self) -> str:
        return shown(self.term)


class Pair:
    def __init__(self, a: Submission, b: Submission, scored_terms: bool = True) -> None:
        """Unless `scored_terms`, all that it says of terms is of those that teams are given."""
        self._entries = (a, b)
        self.test_set, self.track, self.texts = a.test_set, a.test_set.track, texts_of(a.test_set)
        self.metrics = [m for m in self.track.metric_keys if m in a.scores and m in b.scores]
        self.statistics = (statistics_of(a), statistics_of(b))
        self.terms = self.texts.terms if scored_terms else given_terms(self.test_set).lists
        self._has_scored_terms = scored_terms

    @cached_property
    def lines(self) -> tuple[list[str], list[str]]:
        return lines_of(self._entries[0]), lines_of(self._entries[1])

    @cached_property
    def bootstrap(self) -> Bootstrap:
        return Bootstrap(self.statistics, self.metrics, self.texts.documents)

    @cached_property
    def differs(self) -> NDArray[np.bool_]:
        return np.array([a != b for a, b in zip(*self.lines, strict=True)])

    @cached_property
    def source_lengths(self) -> NDArray[np.int_]:
        return buckets.lengths(self.texts.sources, self.track.source_language)

    @property
    def term_counts(self) -> NDArray[np.int_]:
        return np.array(list(map(len, self.terms)))

    @cached_property
    def passed(self) -> list[NDArray[np.bool_]]:
        """For each entry, whether each sentence meets all of its terms."""
        if self._has_scored_terms:
            return [statistics.passed for statistics in self.statistics]
        missing = self.track.rule.missing
        return [np.array([not m for m in map(missing, self.terms, lines)]) for lines in self.lines]

    def sentence_scores(self, metric: str) -> Floats:
        """[entry, sentence]"""
        return np.array([statistics.sentence_scores(metric) for statistics in self.statistics])

    def leads(self, metric: str) -> Floats:
        """By how much the first entry is better in each sentence."""
        a, b = self.sentence_scores(metric)
        return METRICS[metric].merit(a - b)

    @cached_property
    def split_terms(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """For each entry, the terms that it alone meets, with the sentences in which it does."""
        split: tuple[dict[str, list[int]], dict[str, list[int]]] = ({}, {})
        rule, (a, b) = self.track.rule, self.passed
        for index in np.flatnonzero(~(a & b)).tolist():
            terms = self.terms[index]
            missing = [set(rule.missing(terms, lines[index])) for lines in self.lines]
            for side, met in enumerate(split):
                for term in missing[1 - side] - missing[side]:
                    met.setdefault(term, []).append(index)
        return split

    @cached_property
    def term_gains(self) -> list[list[TermGain]]:
        """`split_terms`, counted, commonest first."""
        listed = Counter(term for terms in self.terms for term in set(terms))
        return [
            sorted(
                (TermGain(term, len(sentences), listed[term]) for term, sentences in met.items()),
                key=lambda gain: (-gain.gained, gain.listed, gain.term),
            )
            for met in self.split_terms
        ]

    @cached_property
    def ngram_gains(self) -> list[NgramGains]:
        tokenize = Tokenizer(self.track.tokenizer)
        differing = np.flatnonzero(self.differs).tolist()
        texts = (*self.lines, *self.texts.references)
        return ngram_gains([[lines[index] for index in differing] for lines in texts], tokenize)


def pair_of(a: Submission, b: Submission, scored_terms: bool) -> Pair:
    return _pair(a, b, scored_terms, a.test_set.revision, (len(a.scores), len(b.scores)))


@lru_cache(maxsize=4)
def _pair(
    a: Submission, b: Submission, scored_terms: bool, revision: UUID, metric_counts: tuple[int, int]
) -> Pair:
    """The counts are in the key because the slower metrics arrive after the official score."""
    return Pair(a, b, scored_terms)

"""Whether an output's lines are in step with the test set, judged by terms and by length."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice
from operator import contains

import numpy as np

from yakugo.metrics.arrays import Floats, lengths_of
from yakugo.substrings import starts
from yakugo.terms import TermRule, renderings
from yakugo.terms.alternatives import SEPARATOR

_EVIDENCE = 4.0
"""How much better, in rough units of log-likelihood, an explanation must fit than its rivals."""
_SAMPLE = 200
_TERMS_OF_A_LINE = 8
"""More add no evidence, and in a long document each one costs a search of the whole."""
_MOST_SEARCHED = 5_000_000


class Alignment:
    def __init__(
        self,
        lines: Sequence[str],
        sources: Sequence[str] | None,
        terms: Sequence[Sequence[str]],
        rule: TermRule,
    ) -> None:
        terms = [
            each if len(each) < _TERMS_OF_A_LINE else each[:: len(each) // _TERMS_OF_A_LINE + 1]
            for each in terms
        ]
        fold = str.lower if rule.ignores_case else str
        self._lines = list(map(fold, lines))
        self._terms = list(map(fold, chain.from_iterable(terms)))
        if SEPARATOR in "".join(self._terms):
            self._terms = _as_used(self._terms, "\n".join(self._lines)[:_MOST_SEARCHED])
        self._length = len(terms)
        self._owners = np.repeat(np.arange(len(terms)), lengths_of(terms))
        self._sizes = _log_lengths(lines)
        self._source_sizes = _log_lengths(sources) if sources else None

    def drift_start(self) -> int | None:
        """For an output of the wrong length, the index from which its lines are out of step."""
        extra = len(self._lines) - self._length
        shared = np.arange(min(len(self._lines), self._length))
        in_step = self._in_step
        shifted = self._fit(shared + max(extra, 0), shared + max(-extra, 0))
        # gains[k]: the fit if the first k lines are in step, over the fit if none is.
        gains = np.append(0, np.cumsum(in_step - shifted))
        start = int(gains.argmax())
        best = np.append(in_step[:start], shifted[start:]).sum()
        chance = self._fit(shared, np.roll(shared, len(shared) // 2)).sum()
        if best - chance < max(_EVIDENCE, len(shared) / 5):
            return None
        # Where lines were lost or added in several places, the first puts a run one out of step.
        run = self._shifted_run(1 if extra > 0 else -1)
        return min(start, run[0]) if run else start

    def slip(self) -> tuple[int, int] | None:
        """For one of the right length, the first and last index of a run that is out of step."""
        return self._shifted_run(-1) or self._shifted_run(1)

    def is_shuffled(self) -> bool:
        """Whether many terms are somewhere in the output, but few in their own line."""
        listed = list(zip(self._owners.tolist(), self._terms, strict=True))
        sample = listed[:: len(listed) // _SAMPLE + 1]
        in_place = sum(term in self._lines[index] for index, term in sample)
        if len(sample) < 5 or 4 * in_place > len(sample) or self._lengths_agree():
            return False
        text = "\n".join(self._lines)[:_MOST_SEARCHED]
        return sum(term in text for _, term in sample) >= max(len(sample) / 2, 4 * in_place)

    def is_unrelated(self) -> bool:
        """Whether the output meets almost no term, and its lengths do not follow the source's."""
        if len(self._terms) < 20 or self._lengths_agree():
            return False
        met = map(contains, map(self._lines.__getitem__, self._owners.tolist()), self._terms)
        enough = -(-len(self._terms) // 20)
        return len(list(islice(filter(None, met), enough))) < enough

    @cached_property
    def _in_step(self) -> Floats:
        indexes = np.arange(min(len(self._lines), self._length))
        return self._fit(indexes, indexes)

    def _shifted_run(self, shift: int) -> tuple[int, int] | None:
        """The run of sentences that gains most from taking the next line, or the one before."""
        indexes = np.arange(min(len(self._lines), self._length))
        shifted = self._fit(np.clip(indexes + shift, 0, len(self._lines) - 1), indexes)
        gains = np.append(0, np.cumsum(shifted - self._in_step))
        end = int((gains - np.minimum.accumulate(gains)).argmax())
        start = int(gains[: end + 1].argmin())
        # Where nothing fits, chance alone adds up to a gain, which grows as the root of the run.
        is_clear = gains[end] - gains[start] > _EVIDENCE * (2 + 1.5 * (end - start) ** 0.5)
        return (start, end - 1) if is_clear else None

    def _lengths_agree(self) -> bool:
        """A weak system misses terms too, but its lengths correlate with the source's."""
        if self._source_sizes is None:
            return False
        spread = np.linalg.norm(self._sizes) * np.linalg.norm(self._source_sizes)
        return bool(self._sizes @ self._source_sizes > spread / 2)

    def _fit(self, lines: np.ndarray, sentences: np.ndarray) -> Floats:
        """How well each of these lines would do as the translation of each of these sentences."""
        fit = 2.0 * np.minimum(self._met(lines, sentences), 2)
        if self._source_sizes is not None:
            fit -= np.minimum(4 * np.abs(self._sizes[lines] - self._source_sizes[sentences]), 3)
        return fit

    def _met(self, lines: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """How many terms of each of these sentences the line that is paired with it has."""
        partners = np.zeros(self._length, int)
        partners[sentences] = lines
        texts = map(self._lines.__getitem__, partners[self._owners].tolist())
        found = np.fromiter(map(contains, texts, self._terms), bool, len(self._terms))
        return np.bincount(self._owners[found], minlength=self._length)[sentences]


def _as_used(terms: Sequence[str], text: str) -> list[str]:
    """Of each term's alternatives, the one that the output has most often."""
    found = starts({each for term in terms for each in renderings(term)}, text)
    return [max(renderings(term), key=lambda each: len(found[each])) for term in terms]


def _log_lengths(lines: Sequence[str]) -> Floats:
    sizes = np.log1p(lengths_of(lines))
    return sizes - sizes[sizes > 0].mean() if sizes.any() else sizes

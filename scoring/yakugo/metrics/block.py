"""The references of a run of sentences, indexed for every metric."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count, repeat

import numpy as np

from yakugo.languages import is_unspaced
from yakugo.metrics.arrays import Corpus, Integers, lengths_of
from yakugo.metrics.bleu import BleuReferences
from yakugo.metrics.chrf import ChrfReferences
from yakugo.metrics.ribes import ribes_statistics
from yakugo.metrics.tokenizers import Tokenizer
from yakugo.metrics.window_overlap import WindowReferences
from yakugo.terms import TermRule

BLOCK_SENTENCES = 128
"""Few enough that an index fits the processor's cache, and that no output can exhaust memory."""


class Block:
    def __init__(
        self,
        references: Sequence[Sequence[str]],
        terms: Sequence[Sequence[str]],
        tokenizer: Tokenizer,
        rule: TermRule,
    ) -> None:
        self._references, self._terms = references, terms
        self._tokenizer, self._rule = tokenizer, rule
        tokens = list(map(tokenizer, references))
        vocabulary = dict.fromkeys(chain.from_iterable(chain.from_iterable(tokens)))
        self._numbers = dict(zip(vocabulary, count(1), strict=False))
        self._numbered_references = list(map(self._numbered, tokens))
        self._bleu = BleuReferences(self._numbered_references)
        self._chrf = ChrfReferences(references)

    def main_parts(self, lines: Sequence[str]) -> dict[str, Integers]:
        listed = lengths_of(self._terms)
        missing = lengths_of(list(map(self._rule.missing, self._terms, lines)))
        return {
            "terms": np.column_stack([listed - missing, listed]),
            "bleu": self._bleu.statistics(self._numbered(self._tokenizer(lines))),
            "shortest_reference": self._bleu.shortest[:, None],
            "chrf": self._chrf.statistics(lines),
        }

    def extra_parts(self, lines: Sequence[str], metrics: Sequence[str]) -> dict[str, Integers]:
        tokens = self._tokenizer(lines)
        parts = {}
        if "ribes" in metrics:
            parts["ribes"] = ribes_statistics(self._numbered(tokens), self._numbered_references)
        if "window_overlap" in metrics:
            parts["window_overlap"] = self._windows.statistics(lines, tokens)
        if "ter" in metrics:
            from yakugo.metrics.ter import ter_statistics

            references = list(map(self._ter_words, self._references))
            parts["ter"] = ter_statistics(self._ter_words(lines), references)
        return parts

    @cached_property
    def _windows(self) -> WindowReferences:
        tokens = list(map(self._tokenizer, self._references))
        return WindowReferences(tokens, self._terms, self._rule)

    def _ter_words(self, lines: Sequence[str]) -> list[list[str]]:
        """sacreBLEU's default, but a language without spaces is tokenised first."""
        if is_unspaced(self._rule.language):
            lines = list(map(" ".join, self._tokenizer(lines)))
        return [line.lower().split() for line in lines]

    def _numbered(self, sentences: list[list[str]]) -> Corpus:
        """Tokens as numbers; 0 stands for any that no reference has."""
        numbers = map(self._numbers.get, chain.from_iterable(sentences), repeat(0))
        return Corpus(np.fromiter(numbers, np.int32), lengths_of(sentences))

"""A run of a test set's sentences, and an output's, with the work that metrics share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo.metrics.arrays import Corpus, Integers, Rows, lengths_of
from yakugo.metrics.tokenizers import Tokenizer
from yakugo.terms import TermRule

BLOCK_SENTENCES = 128
"""Few enough that an index fits the processor's cache, and that no output can exhaust memory."""

Tokens = list[list[str]]


class Origin(NamedTuple):
    """The source side of a sentence. What is unknown is the empty string."""

    line: str
    terms: Sequence[str]
    """The source term of each of its terms."""
    is_glossary: bool


@dataclass(eq=False)
class Block:
    sentences: Sequence[int]
    """Their indexes in the test set."""
    given: list[list[str]]
    """[reference, sentence], with an empty string where a reference is missing."""
    terms: Sequence[Sequence[str]]
    tokenizer: Tokenizer
    rule: TermRule
    origin_of: Callable[[int], Origin]
    indexes: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def origins(self) -> list[Origin]:
        return list(map(self.origin_of, self.sentences))

    @cached_property
    def references(self) -> list[list[str]]:
        """A missing reference repeats another, which changes no maximum, minimum or best match."""
        first = [next(filter(None, lines), "") for lines in zip(*self.given, strict=True)]
        return [[a or b for a, b in zip(lines, first, strict=True)] for lines in self.given]

    @property
    def numbered_references(self) -> list[Corpus]:
        return self._tokenized[1]

    @property
    def reference_tokens(self) -> list[Tokens]:
        """Spelled out again from their numbers, which take far less memory to keep."""
        words, spelled = ["", *self.numbers], []
        for symbols, lengths in self.numbered_references:
            tokens = map(words.__getitem__, symbols.tolist())
            spelled.append([list(islice(tokens, length)) for length in lengths.tolist()])
        return spelled

    @property
    def numbers(self) -> dict[str, int]:
        """Each token of the references, numbered from 1."""
        return self._tokenized[0]

    @cached_property
    def _tokenized(self) -> tuple[dict[str, int], list[Corpus]]:
        tokens = list(map(self.tokenizer, self.references))
        vocabulary = dict.fromkeys(chain.from_iterable(chain.from_iterable(tokens)))
        numbers = dict(zip(vocabulary, count(1), strict=False))
        return numbers, [_numbered(each, numbers) for each in tokens]


@dataclass(eq=False)
class Segments:
    """One output's lines in a block."""

    block: Block
    lines: Sequence[str]
    parts: dict[str, Rows] = field(default_factory=dict)

    @cached_property
    def tokens(self) -> Tokens:
        return self.block.tokenizer(self.lines)

    @cached_property
    def numbered(self) -> Corpus:
        """0 stands for any token that no reference has."""
        return _numbered(self.tokens, self.block.numbers)

    @cached_property
    def missing(self) -> list[list[str]]:
        """The terms that each line lacks."""
        return list(map(self.block.rule.missing, self.block.terms, self.lines))

    @cached_property
    def term_counts(self) -> Integers:
        """[segment, (met, listed)]"""
        listed = lengths_of(self.block.terms)
        return np.column_stack([listed - lengths_of(self.missing), listed])

    @property
    def passed(self) -> NDArray[np.bool_]:
        return self.term_counts[:, 0] == self.term_counts[:, 1]


def _numbered(sentences: Tokens, numbers: dict[str, int]) -> Corpus:
    symbols = map(numbers.get, chain.from_iterable(sentences), repeat(0))
    return Corpus(np.fromiter(symbols, np.int32), lengths_of(sentences))

"""Clipped n-gram matches for many sentences at once, from one sort.

Each place in a text gets an integer key: its sentence, the symbols that start there, and which text
it is from. Once the keys of the output and the references are sorted together, equal n-grams of
every order are neighbours, since they share the leading bits of their keys.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yakugo.metrics.arrays import Corpus, Integers

# In an output, 0 is also a sentence's end. A reference's sentences end in 1, so no end matches.
_UNKNOWN, _END, _FIRST_SYMBOL = 0, 1, 2


class NgramIndex:
    """Where a key cannot hold every order, as in a document with a thousand different kanji, the
    higher orders get a further stage, in whose keys the number of a prefix replaces the sentence.
    """

    def __init__(self, references: Sequence[Corpus], orders: int) -> None:
        self._orders, self._alphabets = orders, _Alphabets(references)
        texts = [self._places(reference, _END) for reference in references]
        sentences, symbol_bits = len(references[0].lengths), self._alphabets.largest.bit_length()
        self._stages = [_Stage(texts, np.arange(sentences + 1), symbol_bits, orders)]
        while orders := orders - self._stages[-1].orders:
            last = self._stages[-1]
            texts = list(map(last.following, texts))
            firsts = last.known.searchsorted(last.firsts)
            self._stages.append(_Stage(texts, firsts, symbol_bits, orders))

    def matches(self, output: Corpus) -> Integers:
        """[sentence, order]: n-grams found, each no more often than one reference has it."""
        places = self._places(output, _UNKNOWN)
        matches = self._stages[0].matches(places)
        for last, stage in pairwise(self._stages):
            places = last.following(places)
            matches += stage.matches(places)
        return np.column_stack(matches)

    def _places(self, corpus: Corpus, end: int) -> "_Places":
        symbols = np.insert(self._alphabets.spell(corpus), np.cumsum(corpus.lengths), end)
        padded = np.append(symbols, np.full(self._orders, end, symbols.dtype))
        sentences = np.repeat(np.arange(len(corpus.lengths), dtype=np.uint64), corpus.lengths + 1)
        return _Places(sentences, [padded[at : at + len(symbols)] for at in range(self._orders)])


class _Places(NamedTuple):
    prefixes: np.ndarray
    symbols: list[np.ndarray]
    """For each order that is still to be counted, the symbol that it adds at each place."""


class _Stage:
    """As many orders as fit in a key. `firsts` holds each sentence's first prefix, then the end."""

    def __init__(
        self, references: Sequence[_Places], firsts: Integers, symbol_bits: int, wanted: int
    ) -> None:
        self._references, self._symbol_bits = len(references), symbol_bits
        self._text_bits = len(references).bit_length()
        room = 64 - int(firsts[-1]).bit_length() - self._text_bits
        self.orders = min(wanted, room // symbol_bits)
        self.firsts = firsts.astype(np.uint64) << self.orders * symbol_bits
        keys = [self._pack(each) << self._text_bits | n for n, each in enumerate(references, 1)]
        self._keys = np.sort(np.concatenate(keys))

    @cached_property
    def known(self) -> np.ndarray:
        """The references' n-grams of this stage's highest order, each once."""
        ngrams = self._keys >> self._text_bits
        return ngrams[np.append(True, ngrams[1:] != ngrams[:-1])]

    def following(self, places: _Places) -> _Places:
        """For the next stage: the places whose n-gram is known, with its number as their prefix."""
        ngrams = self._pack(places)
        order = ngrams.argsort()
        numbers = self.known.searchsorted(ngrams[order])
        found = self.known.take(numbers, mode="clip") == ngrams[order]
        symbols = [each[order[found]] for each in places.symbols[self.orders :]]
        return _Places(numbers[found].astype(np.uint64), symbols)

    def matches(self, output: _Places) -> list[Integers]:
        """For each order, each sentence's matches."""
        keys = np.concatenate([self._keys, np.sort(self._pack(output) << self._text_bits)])
        keys.sort(kind="stable")  # This merges the two sorted runs.
        texts = (keys & (1 << self._text_bits) - 1).astype(np.int8)
        seen = np.zeros((self._references, len(keys) + 1), np.int32)
        for text, counts in enumerate(seen, 1):
            np.cumsum(texts == text, out=counts[1:])
        changes = keys[1:] ^ keys[:-1]
        sentence_starts = keys.searchsorted(self.firsts[:-1] << self._text_bits)
        is_edge = np.ones(len(keys) + 1, bool)
        matches = []
        for unread in reversed(range(self.orders)):
            unread_bits = unread * self._symbol_bits + self._text_bits
            np.greater_equal(changes, 1 << unread_bits, out=is_edge[1:-1])
            edges = is_edge.nonzero()[0]
            # What is left of a run without the references' keys is the output's.
            ours, theirs = np.diff(edges.astype(np.int32)), [np.diff(s.take(edges)) for s in seen]
            for counts in theirs:
                ours -= counts
            clipped = np.minimum(ours, reduce(np.maximum, theirs), out=ours)
            first_runs = edges.searchsorted(sentence_starts)
            matches.append(np.add.reduceat(clipped, first_runs, dtype=np.int32))
        return matches

    def _pack(self, places: _Places) -> np.ndarray:
        keys = places.prefixes.copy()
        for symbols in places.symbols[: self.orders]:
            keys <<= self._symbol_bits
            keys |= symbols
        return keys


class _Alphabets:
    """Numbers each sentence's symbols afresh, so that six of them fit in one integer."""

    def __init__(self, references: Sequence[Corpus]) -> None:
        symbols = np.concatenate([reference.symbols for reference in references])
        sentences = np.concatenate([reference.sentence_numbers() for reference in references])
        self._known = np.bincount(symbols).nonzero()[0]
        self._shape = (len(references[0].lengths), len(self._known) + 1)
        present = np.zeros(self._shape, bool)
        present[sentences, self._columns(symbols)] = True
        self._cells = present.ravel().nonzero()[0]
        rows = self._cells // self._shape[1]
        self._numbers = np.arange(len(rows)) - rows.searchsorted(rows) + _FIRST_SYMBOL
        self.largest = int(self._numbers.max(initial=_END))

    def spell(self, corpus: Corpus) -> np.ndarray:
        table = np.zeros(self._shape, np.min_scalar_type(self.largest)).ravel()
        table[self._cells] = self._numbers
        return table[corpus.sentence_numbers() * self._shape[1] + self._columns(corpus.symbols)]

    def _columns(self, symbols: Integers) -> Integers:
        """Column 0 is for symbols that no reference has."""
        columns = np.zeros(self._known.max(initial=0) + 2, np.int32)
        columns[self._known] = np.arange(1, len(self._known) + 1)
        return columns.take(symbols, mode="clip")


def ngram_totals(lengths: Integers, orders: int) -> Integers:
    """[sentence, order]: how many n-grams sentences of these lengths have."""
    return np.maximum(lengths[:, None] - np.arange(orders), 0)

"""Clipped n-gram matches for many sentences at once, from one sort.

Each place in a text gets an integer key: its sentence, the symbols that start there, and which text
it is from. Once the keys of the output and the references are sorted together, equal n-grams of
every order are neighbours, since they share the leading bits of their keys.
"""

from collections.abc import Sequence

import numpy as np

from yakugo.metrics.arrays import Corpus, Integers

# In an output, 0 is also a sentence's end. A reference's sentences end in 1, so no end matches.
_UNKNOWN, _END, _FIRST_SYMBOL = 0, 1, 2


class NgramIndex:
    def __init__(self, references: Sequence[Corpus], orders: int) -> None:
        self._orders, self._texts = orders, len(references) + 1
        self._sentences = len(references[0].lengths)
        self._alphabets = _Alphabets(references)
        self._text_bits = len(references).bit_length()
        self._symbol_bits = self._alphabets.largest.bit_length()
        bits = (self._sentences - 1).bit_length() + orders * self._symbol_bits + self._text_bits
        # Only a line with hundreds of different kanji needs Python's slower, unbounded integers.
        self._type = np.dtype(np.uint64 if bits <= 64 else object)
        self._keys = np.concatenate(
            [self._keys_of(each, _END, text) for text, each in enumerate(references, 1)]
        )
        self._keys.sort()
        self._sizes = np.sum([reference.lengths + 1 for reference in references], axis=0)

    def matches(self, output: Corpus) -> Integers:
        """[sentence, order]: n-grams found, each no more often than one reference has it."""
        keys = np.concatenate([self._keys, np.sort(self._keys_of(output, _UNKNOWN, 0))])
        keys.sort(kind="stable")  # This merges the two sorted runs.
        texts = (keys & (1 << self._text_bits) - 1).astype(np.int8)
        seen = np.zeros((self._texts, len(keys) + 1), np.int32)
        for text, counts in enumerate(seen):
            np.cumsum(texts == text, out=counts[1:])
        changes = keys[1:] ^ keys[:-1]
        sizes = self._sizes + output.lengths + 1
        sentence_starts = np.cumsum(sizes) - sizes
        is_edge = np.ones(len(keys) + 1, bool)
        matches = np.empty((self._sentences, self._orders), np.int32)
        for order in range(self._orders):
            unread_bits = (self._orders - 1 - order) * self._symbol_bits + self._text_bits
            np.greater_equal(changes, 1 << unread_bits, out=is_edge[1:-1])
            edges = is_edge.nonzero()[0]
            before = seen.take(edges, axis=1)
            counts = before[:, 1:] - before[:, :-1]
            clipped = np.minimum(counts[0], counts[1:].max(axis=0))
            first_runs = edges.searchsorted(sentence_starts)
            matches[:, order] = np.add.reduceat(clipped, first_runs, dtype=np.int32)
        return matches

    def _keys_of(self, corpus: Corpus, end: int, text: int) -> np.ndarray:
        symbols = np.insert(self._alphabets.spell(corpus), np.cumsum(corpus.lengths), end)
        padded = np.append(symbols, [end] * self._orders).astype(self._type)
        keys = np.repeat(np.arange(self._sentences), corpus.lengths + 1).astype(self._type)
        for offset in range(self._orders):
            keys <<= self._symbol_bits
            keys |= padded[offset : offset + len(keys)]
        return keys << self._text_bits | text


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

"""Clipped n-gram matches for a whole output at once."""

from collections.abc import Sequence

import numpy as np

from yakugo.metrics.arrays import Corpus, Integers

SYMBOL_BITS = 32
END = 2**SYMBOL_BITS - 1


class NgramIndex:
    """The n-grams of each sentence's references, as sorted integer keys.

    An n-gram's key is the rank of its first n-1 symbols, then its last symbol. The empty n-gram's
    rank is its sentence's number, so nothing matches across sentences.
    """

    def __init__(self, references: Sequence[Corpus], orders: int) -> None:
        self._orders: list[tuple[Integers, Integers, Integers]] = []
        symbols, places, ranks = zip(*(r.marked(END) for r in references), strict=True)
        edges = np.arange(len(references[0].lengths) + 1)
        for order in range(orders):
            inside = [s[p + order] != END for s, p in zip(symbols, places, strict=True)]
            places = tuple(p[keep] for p, keep in zip(places, inside, strict=True))
            found = [
                r[keep] << SYMBOL_BITS | s[p + order]
                for s, p, r, keep in zip(symbols, places, ranks, inside, strict=True)
            ]
            keys, inverse = np.unique(np.concatenate(found), return_inverse=True)
            ranks = tuple(np.split(inverse, np.cumsum([len(p) for p in places])[:-1]))
            most = np.max([np.bincount(r, minlength=len(keys)) for r in ranks], axis=0)
            edges = np.searchsorted(keys, edges << SYMBOL_BITS)
            self._orders.append((np.append(keys, np.iinfo(np.int64).max), most.astype(np.int32), edges))

    def matches(self, output: Corpus) -> Integers:
        """[sentence, order]: n-grams found, each no more often than one reference has it."""
        symbols, places, ranks = output.marked(END)
        columns = []
        for order, (keys, most, edges) in enumerate(self._orders):
            wanted = ranks << SYMBOL_BITS | symbols[order:][places]
            ranks = np.searchsorted(keys, wanted)
            found = np.flatnonzero(keys[ranks] == wanted)
            places, ranks = places[found], ranks[found]
            clipped = np.minimum(np.bincount(ranks, minlength=len(most)), most)
            columns.append(np.diff(np.append(0, np.cumsum(clipped))[edges]))
        return np.column_stack(columns)


def ngram_totals(lengths: Integers, orders: int) -> Integers:
    """[sentence, order]: how many n-grams sentences of these lengths have."""
    return np.maximum(lengths[:, None] - np.arange(orders), 0)

"""chrF++ (Popović 2017), equal to sacreBLEU's chrF with `word_order=2`."""

from collections.abc import Sequence
from itertools import chain, repeat
from string import punctuation

import numpy as np

from yakugo.memo import Memo
from yakugo.messages import Message
from yakugo.metrics.arrays import Corpus, Rows, lengths_of
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.definitions.chrf import Chrf, Reference

WORD_ORDERS = 2
_PUNCTUATION = frozenset(punctuation)


class ChrfPlusPlus(Chrf):
    key = "chrf++"
    title = "chrF++"
    description = Message("chrF with words and pairs of words too.")

    def index(self, block: Block) -> tuple["_Numbers", list[Reference]]:
        super().index(block)
        numbers = _Numbers(block.references)
        return numbers, [Reference(numbers.of(lines), WORD_ORDERS) for lines in block.references]

    def measure(self, output: Segments, index: tuple["_Numbers", list[Reference]]) -> Rows:
        numbers, references = index
        words = numbers.of(output.lines)
        by_word = np.stack([reference.counts(words) for reference in references])
        return self._best(np.concatenate([self._by_character(output), by_word], axis=-1))


class _Numbers:
    """Numbers the references' words from 1. 0 stands for any other."""

    def __init__(self, references: Sequence[Sequence[str]]) -> None:
        pieces = set(" ".join(chain.from_iterable(references)).split())
        words = set(chain.from_iterable(map(_words, pieces)))
        number = {word: n.to_bytes(4, "little") for n, word in enumerate(words, 1)}.get
        self._packed: Memo[str, bytes] = Memo(
            lambda piece: b"".join(map(number, _words(piece), repeat(bytes(4)))), 8 * len(pieces)
        )

    def of(self, lines: Sequence[str]) -> Corpus:
        packed = [b"".join(map(self._packed.__getitem__, line.split())) for line in lines]
        return Corpus(np.frombuffer(b"".join(packed), "<i4"), lengths_of(packed) // 4)


def _words(piece: str) -> tuple[str, ...]:
    """One mark of punctuation is set apart: the last, or else the first."""
    if len(piece) > 1 and piece[-1] in _PUNCTUATION:
        return piece[:-1], piece[-1]
    if len(piece) > 1 and piece[0] in _PUNCTUATION:
        return piece[0], piece[1:]
    return (piece,)

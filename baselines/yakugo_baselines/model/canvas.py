"""A sentence under repair: pieces, of which those in terms are safe from every edit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from yakugo_baselines.model.inputs import EncoderInput, Tag
from yakugo_baselines.model.vocabulary import END, SLOT, Vocabulary, is_joined, spaced

_OPENS_A_PHRASE = re.compile(r"""(?:[(\[“‘/]|(?:^|\s)["']|\w-)$""")
_INSIDE_COMPOUND = re.compile("[一-鿿々]{2}|[ァ-ヴー]{2}|[0-9０-９]{2}")
_PAUSES = {b"", *(mark.encode() for mark in ",.;:、。，")}


class Mark(IntEnum):
    text = 0
    met_term = 1
    new_term = 2


class Cell(NamedTuple):
    piece: int
    mark: Mark = Mark.text
    joined: bool = False
    """Whether it continues a character, word or term, so that nothing may come before it."""


Canvas = list[Cell]
"""It begins with the language's start piece, and ends with the end piece."""
EMPTY_SLOT = Cell(SLOT)


@dataclass(frozen=True)
class Writer:
    """Makes canvases in one language, and reads them back."""

    vocabulary: Vocabulary
    language: str

    def canvas(self, parts: Sequence[str]) -> Canvas:
        """The parts at odd indices are terms."""
        marks = (Mark.text, Mark.met_term)
        cells = (self.cells(part, marks[index % 2]) for index, part in enumerate(parts))
        return self.framed(cell for part in cells for cell in part)

    def framed(self, cells: Iterable[Cell]) -> Canvas:
        return self.rejoined([Cell(self.vocabulary.start(self.language)), *cells, Cell(END)])

    def cells(self, text: str, mark: Mark = Mark.text) -> list[Cell]:
        pieces = self.vocabulary.encode(text)
        in_term = mark is not Mark.text
        return [Cell(piece, mark, in_term and index > 0) for index, piece in enumerate(pieces)]

    def rejoined(self, cells: list[Cell]) -> list[Cell]:
        """With each piece that continues a character or a word marked so."""
        spelling, has_words = self.vocabulary.piece_bytes, not is_joined(self.language)
        marked, before = [], b""
        for cell in cells:
            spelt = spelling[cell.piece]
            in_character = b"\x80" <= spelt < b"\xc0"
            in_word = has_words and (
                before == b" " or (_is_letter(before[-1:]) and _is_letter(spelt[:1]))
            )
            in_term = cell.joined and cell.mark is not Mark.text
            marked.append(
                Cell(cell.piece, cell.mark, in_character or (in_word and bool(spelt)) or in_term)
            )
            before = spelt
        return marked

    def put_in(self, canvas: Canvas, gap: int, term: str) -> Canvas:
        """The canvas with the term in this gap, spaced as its neighbours need."""
        before, after = canvas[: gap + 1], canvas[gap + 1 :]
        if not _OPENS_A_PHRASE.search(self.text(before)):
            term = spaced(term, self.language)
        following = self.vocabulary.piece_bytes[after[0].piece]
        needs_space = not is_joined(self.language) and _is_letter(following[:1])
        space = self.cells(" " * needs_space)
        return self.rejoined([*before, *self.cells(term, Mark.new_term), *space, *after])

    def words(self, canvas: Canvas) -> list[slice]:
        """What is deleted as one, between the start and the end. Kanji or katakana run together."""
        words: list[slice] = []
        before = ""
        for unit in units(canvas[1:-1]):
            word = slice(unit.start + 1, unit.stop + 1)
            text = self.text(canvas[word]) if canvas[word.start].mark is Mark.text else ""
            if before and text and _INSIDE_COMPOUND.fullmatch(before[-1] + text[0]):
                word = slice(words.pop().start, word.stop)
            words.append(word)
            before = text
        return words

    def pauses(self, canvas: Canvas) -> list[bool]:
        """For each gap, whether it is beside punctuation or at an end."""
        marks = [self.vocabulary.piece_bytes[cell.piece] in _PAUSES for cell in canvas]
        return [left or right for left, right in pairwise(marks)]

    def as_input(self, canvas: Canvas) -> EncoderInput:
        draft = EncoderInput()
        draft.add([cell.piece for cell in canvas[1:]], Tag.source_term)
        return draft

    def text(self, canvas: Canvas) -> str:
        return self.vocabulary.decode(cell.piece for cell in canvas)


def units(cells: Sequence[Cell]) -> list[range]:
    """The indices of each run of joined cells, which stays or goes as one."""
    starts = [index for index, cell in enumerate(cells) if not (cell.joined and index)]
    return [
        range(start, end) for start, end in zip(starts, [*starts[1:], len(cells)], strict=False)
    ]


def _is_letter(byte: bytes) -> bool:
    return byte.isalnum() or byte >= b"\x80"

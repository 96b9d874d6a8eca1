"""The encoder's input: a source alone, followed by its terms (LeCA), or with terms inline."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from yakugo.formats.contents import TermPair
from yakugo.termlists.pairs import overlap
from yakugo_baselines.model.vocabulary import END, PAD, SEPARATOR, Vocabulary, is_joined, spaced

TERM_SEGMENTS = 16
"""Terms take these segment embeddings in turn; segment 0 is the source."""
TERM_POSITION = 1024
"""Where each term's positions start: beyond any source position."""


class Mode(StrEnum):
    plain = "plain"
    leca = "leca"
    inline_append = "inline-append"
    inline_replace = "inline-replace"


class Tag(IntEnum):
    text = 0
    source_term = 1
    target_term = 2


@dataclass
class EncoderInput:
    pieces: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    segments: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.pieces)

    def add(self, pieces: list[int], tag: Tag = Tag.text, segment: int = 0) -> None:
        start = TERM_POSITION if segment else len(self)
        self.pieces += pieces
        self.positions += range(start, start + len(pieces))
        self.segments += [segment] * len(pieces)
        self.tags += [tag] * len(pieces)

    def term_ends(self) -> list[tuple[int, int]]:
        """Where the first and last pieces of each distinct LeCA term are."""
        separators = [index for index, piece in enumerate(self.pieces) if piece == SEPARATOR]
        return [(start + 1, end - 1) for start, end in pairwise([*separators, len(self)])]


class EncoderBatch(NamedTuple):
    """Each is (sentences, length)."""

    pieces: Tensor
    positions: Tensor
    segments: Tensor
    tags: Tensor


def encoder_input(
    vocabulary: Vocabulary,
    source: str,
    languages: tuple[str, str],
    mode: Mode = Mode.plain,
    terms: Sequence[str] = (),
    pairs: Sequence[TermPair] = (),
    first_segment: int = 0,
) -> EncoderInput:
    """`leca` reads `terms`, and the inline modes read `pairs`.

    Training varies `first_segment`, so that every segment's embedding is learned equally.
    """
    source_language, target_language = languages
    text, built, done = spaced(source, source_language), EncoderInput(), 0
    if mode in (Mode.inline_append, Mode.inline_replace):
        spans = locate(text, [pair[source_language] for pair in pairs], source_language)
        for start, end, index in spans:
            built.add(vocabulary.encode(text[done:start]))
            if mode is Mode.inline_append:
                built.add(vocabulary.encode(text[start:end]), Tag.source_term)
            target_term = spaced(pairs[index][target_language], target_language)
            built.add(vocabulary.encode(target_term), Tag.target_term)
            done = end
    built.add([*vocabulary.encode(text[done:]), END])
    if mode is Mode.leca:
        for number, term in enumerate(dict.fromkeys(terms), first_segment):
            pieces = [SEPARATOR, *vocabulary.encode(spaced(term, target_language))]
            built.add(pieces, Tag.target_term, segment=1 + number % TERM_SEGMENTS)
    return built


def locate(text: str, terms: Sequence[str], language: str) -> list[tuple[int, int, int]]:
    """The start, end and index of each term's first free occurrence, in the text's order.

    Longer terms choose first, and whole words are preferred. A span takes in the space before it.
    """
    spans: list[tuple[int, int, int]] = []
    for index in sorted(range(len(terms)), key=lambda index: -len(terms[index])):
        for start, end in _occurrences(text, terms[index], language):
            if not any(overlap((start, end), other[:2]) for other in spans):
                spans.append((start, end, index))
                break
    return sorted(spans)


def _occurrences(text: str, term: str, language: str) -> list[tuple[int, int]]:
    unspaced = is_joined(language)
    if not unspaced:  # The Turkish capital is the one letter that grows when lower-cased.
        text, term = (side.replace("İ", "i").lower() for side in (text, term))
    spans, start = [], text.find(term) if term else -1
    while start >= 0:
        end = start + len(term)
        before, after = text[start - 1 : start], text[end : end + 1]
        inside_word = not unspaced and bool(re.search(r"\w", before + after))
        spans.append((inside_word, start - (before == " " and not unspaced), end))
        start = text.find(term, start + 1)
    return [(start, end) for _, start, end in sorted(spans)]


def pad(rows: Iterable[Sequence[int]], device: torch.device, filler: int = PAD) -> Tensor:
    rows = list(rows)
    table = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return torch.from_numpy(table).to(device)


def collate(inputs: Sequence[EncoderInput], device: torch.device) -> EncoderBatch:
    columns = ([getattr(one, name) for one in inputs] for name in EncoderBatch._fields)
    return EncoderBatch(*(pad(column, device) for column in columns))

"""The facts of Unicode that let an automaton over bytes agree with the scorer."""

import unicodedata
from functools import cache

from yakugo.languages import is_in_word

WORD = 256
"""Added to a byte that completes a word character. A byte, marked or not, is a symbol."""
NOTHING = 512
"""The symbol that pads a token, and leaves every state as it is."""

_FIRST_UNUSED_PLANE = 0x40000
_HANGUL_VOWELS_AND_FINALS = (*range(0x1161, 0x1176), *range(0x11A8, 0x11C3))


@cache
def _characters() -> str:
    return "".join(map(chr, (*range(0xD800), *range(0xE000, _FIRST_UNUSED_PLANE))))


@cache
def _decomposable() -> str:
    return "".join(filter(unicodedata.decomposition, _characters()))


@cache
def _variants() -> dict[str, list[str]]:
    """The characters that normalising and lower-casing turn into another."""
    variants: dict[str, list[str]] = {}
    for char in {*_decomposable(), *filter(str.istitle, _characters())}:
        variants.setdefault(unicodedata.normalize("NFC", char).lower(), []).append(char)
    return variants


def lookalikes(char: str) -> set[str]:
    """Every way to write `char` in either case, composed or decomposed."""
    found = {char, char.lower(), *_variants().get(char.lower(), ())}
    return found | {
        unicodedata.normalize("NFC", parts[:split]) + parts[split:]
        for parts in (unicodedata.normalize("NFD", variant) for variant in found)
        for split in range(len(parts))
    }


@cache
def composing_marks() -> frozenset[str]:
    """The characters that NFC may merge into the one before them."""
    composed = (char for char in _decomposable() if unicodedata.is_normalized("NFC", char))
    marks = {mark for char in composed for mark in unicodedata.normalize("NFD", char)[1:]}
    return frozenset({*marks, *map(chr, _HANGUL_VOWELS_AND_FINALS)})


@cache
def word_characters() -> frozenset[str]:
    return frozenset(filter(is_in_word, _characters()))


@cache
def _symbols(char: str) -> tuple[int, ...]:
    *first, last = char.encode(errors="surrogateescape")
    return (*first, last + WORD * (char in word_characters()))


def to_symbols(text: bytes) -> list[int]:
    return [symbol for char in text.decode(errors="surrogateescape") for symbol in _symbols(char)]


def is_continuation(symbol: int) -> bool:
    """Whether a byte is the second or a later one of its character."""
    return symbol & 0xC0 == 0x80

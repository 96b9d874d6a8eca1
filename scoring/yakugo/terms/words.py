"""A text's words, for matching terms. They do not depend on BLEU's tokeniser."""

import re
from functools import cache

from yakugo.languages import HAN, HANGUL, KANA

Span = tuple[int, int]
"""Start and end, so that `text[start:end]` is what is meant."""

# Korean's particles and the scripts without spaces leave no boundary to go by.
_ONE_BY_ONE = f"{HAN}{KANA}{HANGUL}\u0e00-\u109f\u1780-\u17ff"
# What \w lacks: accents, and the marks of Cyrillic, Hebrew, Arabic and the Indian scripts.
_MARK = (
    "[\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670"
    "\u0900-\u0963\u0966-\u0dff\u200c\u200d]"
)
# Ukrainian has apostrophes inside its words. Elsewhere one ends a word, as in l'arbre.
_APOSTROPHE = "['’](?<=[\u0400-\u04ff].)(?=[\u0400-\u04ff])"
_FIRST_UNSPACED = "\u0e00"
_NOT_PLAIN = re.compile("[^\0-\u02ff\u2010-\u20bf]")
"""Anything but Latin letters and common punctuation."""


def words_of(text: str) -> list[str]:
    """Each mark of punctuation counts as a word, so that no term runs across one."""
    if text.isalnum() and max(text) < _FIRST_UNSPACED:
        return [text]
    return _word(_is_plain(text)).findall(text)


def word_spans(text: str) -> list[Span]:
    return [word.span() for word in _word(_is_plain(text)).finditer(text)]


def _is_plain(text: str) -> bool:
    return text.isascii() or not _NOT_PLAIN.search(text)


@cache
def _word(is_plain: bool) -> re.Pattern[str]:
    if is_plain:  # The full pattern takes some milliseconds to compile.
        return re.compile(r"\w+|\S")
    letter = rf"[^\W{_ONE_BY_ONE}]"
    return re.compile(rf"{letter}++(?:(?:{_MARK}|{_APOSTROPHE}){letter}*+)*+|\S")

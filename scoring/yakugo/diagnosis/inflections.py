"""Terms that an output has in another form of their words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from yakugo.languages import base_language
from yakugo.terms import LITERAL, TermRule
from yakugo.terms.lemmas import Lemmatiser, has_lemmas, lemmatiser
from yakugo.terms.rows import rows_in
from yakugo.terms.words import Span

_ENGLISH_ENDING = re.compile(r"(?<=[a-z]{3})(?:ie[sd]|es|(?<!s)s|ed|ing|e|y)$")
_DOUBLED = re.compile(r"(?<=([bdgmnprt]))\1$")


def find_inflected(texts: Sequence[str], line: str, rule: TermRule) -> dict[str, Span]:
    """The first place where the line has each text's lemmas, if the rule does not take them."""
    if not texts or rule.match != LITERAL or not (lemma := _lemmatiser(rule.language)):
        return {}
    if lemma is _english_stem:
        lowered = line.lower()
        texts = [text for text in texts if _longest_stem(text) in lowered]
    found = rows_in(texts, line, lemma, whole=True) if texts else {}
    return {text: spans[0] for text, spans in found.items() if spans}


@lru_cache(maxsize=64)
def _lemmatiser(language: str) -> Lemmatiser | None:
    """English is WAT's, and has so few endings that a dictionary is not worth the wait."""
    if base_language(language) == "en":
        return _english_stem
    return lemmatiser(language) if has_lemmas(language) else None


@lru_cache(maxsize=2**15)
def _english_stem(word: str) -> str:
    """The word without a regular ending: `studies` and `study` are both `stud`."""
    return _DOUBLED.sub("", _ENGLISH_ENDING.sub("", word.lower()))


@lru_cache(maxsize=2**15)
def _longest_stem(text: str) -> str:
    return max(map(_english_stem, re.findall("[A-Za-z]+", text)), key=len, default="\n")

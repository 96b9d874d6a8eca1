"""Terms that an output has in another form of their words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from yakugo.languages import base_language
from yakugo.substrings import starts
from yakugo.terms import LITERAL, TermRule
from yakugo.terms.lemmas import has_lemmas, lemmatiser
from yakugo.terms.rows import rows_in
from yakugo.terms.words import Span

_ENGLISH_ENDING = re.compile(r"(?<=[a-z]{3})(?:ie[sd]|es|(?<!s)s|ed|ing|e|y)$")
_DOUBLED = re.compile(r"(?<=([bdgmnprt]))\1$")
_LONGEST_ENDING, _MOST_PLACES = 5, 50


def find_inflected(texts: Sequence[str], line: str, rule: TermRule) -> dict[str, Span]:
    """The first place where the line has each text's lemmas, if the rule does not take them."""
    if not texts or rule.match != LITERAL:
        return {}
    if _is_english(rule.language):
        return _in_english(texts, line)
    if not has_lemmas(rule.language):
        return {}
    found = rows_in(texts, line, lemmatiser(rule.language), whole=True)
    return {text: spans[0] for text, spans in found.items() if spans}


@lru_cache(maxsize=64)
def _is_english(language: str) -> bool:
    return base_language(language) == "en"


def _in_english(texts: Sequence[str], line: str) -> dict[str, Span]:
    """English is WAT's, and has so few endings that a dictionary is not worth the wait."""
    found, lowered, stems = {}, line.lower(), {text: _stems(text) for text in texts}
    places = starts([each[0] for each in stems.values()], lowered)
    for text, (longest, *others) in stems.items():
        reach = len(text) + _LONGEST_ENDING * (len(others) + 1)
        for at in places[longest][:_MOST_PLACES]:
            start, end = max(at - reach, 0), at + reach + 1
            if all(stem in lowered[start:end] for stem in others):
                spans = rows_in([text], line[start:end], _english_stem, whole=True)[text]
                # A word at the edge of the window may be cut.
                if inside := [(a, b) for a, b in spans if (a or not start) and b < end - start]:
                    found[text] = start + inside[0][0], start + inside[0][1]
                    break
    return found


@lru_cache(maxsize=2**15)
def _english_stem(word: str) -> str:
    """The word without a regular ending: `studies` and `study` are both `stud`."""
    return _DOUBLED.sub("", _ENGLISH_ENDING.sub("", word.lower()))


@lru_cache(maxsize=2**15)
def _stems(text: str) -> list[str]:
    """Longest first."""
    stems = map(_english_stem, re.findall("[A-Za-z]+", text))
    return sorted(stems, key=len, reverse=True) or [""]

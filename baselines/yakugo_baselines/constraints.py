"""What a user has fixed in a translation, and whether a text keeps to it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from yakugo.languages import is_in_word, is_unspaced
from yakugo.terms.words import Span

MOST_PHRASES = 100
_BREAKS = re.compile(r"\r\n|[\0\n\r\ud800-\udfff]")


@dataclass(frozen=True)
class Constraints:
    prefix: str = ""
    """The output begins with exactly these characters."""
    picks: Sequence[str] = ()
    """Phrases that appear exactly as written, in this order, each in a place of its own."""
    banned: Sequence[str] = ()
    """Phrases that appear in no case, except inside the prefix, a pick or a term."""
    near: str = ""
    """An earlier version. With any of the above, the output leaves it only for good reason."""

    def __bool__(self) -> bool:
        return bool(self.prefix or self.picks or self.banned)


@dataclass(frozen=True)
class Phrase:
    """A text to look for. In a language with spaces, it is not found as part of a longer word."""

    text: str
    language: str
    any_case: bool = False

    def find(self, text: str, start: int = 0) -> Span | None:
        while start < len(text) and (found := self._pattern.search(text, start)):
            start, end = found.span()
            if self.can_follow(text[start - 1 : start]) and self.can_precede(text[end : end + 1]):
                return start, end
            start += 1
        return None

    def spans(self, text: str, start: int = 0) -> list[Span]:
        spans = []
        while span := self.find(text, start):
            spans.append(span)
            start = span[0] + 1
        return spans

    def can_follow(self, before: str) -> bool:
        return not (before and self._edges[0] and is_in_word(before[-1]))

    def can_precede(self, after: str) -> bool:
        return not (after and self._edges[1] and is_in_word(after[0]))

    @cached_property
    def _edges(self) -> tuple[bool, bool]:
        """Whether a letter on either side would join it."""
        spaced = not is_unspaced(self.language)
        return spaced and is_in_word(self.text[0]), spaced and is_in_word(self.text[-1])

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        if not self.any_case:
            return re.compile(re.escape(self.text))
        # Capitals are a form of their own, since those of ß are SS.
        forms = (r"\s+".join(map(re.escape, t.split())) for t in (self.text, self.text.upper()))
        return re.compile("|".join(dict.fromkeys(forms)), re.IGNORECASE)


def one_line(text: str) -> str:
    """The text as an output can hold it."""
    return unicodedata.normalize("NFC", _BREAKS.sub(" ", text))


def in_order(phrases: Sequence[Phrase], text: str, start: int = 0) -> list[Span]:
    """The first place of each phrase after that of the one before, as far as they are found."""
    spans = []
    for phrase in phrases:
        if not (span := phrase.find(text, start)):
            break
        spans.append(span)
        start = span[1]
    return spans


def is_inside(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)

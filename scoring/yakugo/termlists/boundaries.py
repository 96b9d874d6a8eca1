"""Where a glossary's term may start and end in a sentence."""

import re
import unicodedata
from functools import lru_cache

from yakugo.languages import HAN, HANGUL, KANA, base_language, is_unspaced, letters_of, script_of
from yakugo.termlists.pairs import Span

_HAN_OR_KANA = re.compile(f"[{HAN}{KANA}]")
_HANGUL = re.compile(f"[{HANGUL}]")
_PLURAL_ENDING = re.compile(r"(?<=[a-z]{3})(?:(?<=[sxzho])es|s)")
# Thai and Lao vowels that are letters, and the signs that stack Khmer and Burmese consonants.
_NEVER_LAST = "เแโใไເແໂໃໄ\u17d2\u1039\u200d"
_NEVER_FIRST = "ะาำๅະາຳ\u200d"


class Boundaries:
    """No match cuts a word where spaces show words, nor parts a letter from its marks."""

    def __init__(self, language: str) -> None:
        self._takes_plural = base_language(language) == "en"
        self._unspaced_script = script_of(language) if is_unspaced(language) else None

    def whole(self, text: str, start: int, end: int) -> Span | None:
        """The span, with any English plural ending, or None: `art` is not in `start`."""
        if self._cuts(text, start):
            return None
        # Korean writes particles and endings straight after a word.
        if _HANGUL.match(text, end) or not self._cuts(text, end):
            return start, end
        plural = self._takes_plural and _PLURAL_ENDING.match(text, end)
        return (start, plural.end()) if plural and not self._cuts(text, plural.end()) else None

    def _cuts(self, text: str, at: int) -> bool:
        return 0 < at < len(text) and _are_joined(text[at - 1 : at + 1], self._unspaced_script)


@lru_cache(maxsize=1 << 16)
def _are_joined(characters: str, unspaced_script: str | None) -> bool:
    before, after = characters[0], characters[1]
    if _is_mark(after) or before in _NEVER_LAST or after in _NEVER_FIRST:
        return True
    if unspaced_script and (_is_mark(before) or letters_of(unspaced_script).search(characters)):
        return False
    return (
        (before.isalnum() or _is_mark(before))
        and after.isalnum()
        and bool(_HANGUL.match(before)) == bool(_HANGUL.match(after))
        and not _HAN_OR_KANA.search(characters)
    )


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"

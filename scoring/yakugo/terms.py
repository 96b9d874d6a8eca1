"""When a term counts as met."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from yakugo.languages import is_unspaced


@dataclass(frozen=True)
class TermRule:
    """By default WAT's rule: a literal substring, lower-cased except in Japanese and Chinese."""

    language: str
    case_sensitive: bool = False
    whole_words: bool = False

    @property
    def ignores_case(self) -> bool:
        return not (self.case_sensitive or is_unspaced(self.language))

    def fold(self, text: str) -> str:
        return text.lower() if self.ignores_case else text

    def meets(self, term: str, output: str) -> bool:
        return not self.missing([term], output)

    def missing(self, terms: Sequence[str], output: str) -> list[str]:
        """The terms that the output lacks. Each is tested alone, so terms may overlap."""
        folded = self.fold(output)
        return [term for term in terms if not self._contains(folded, self.fold(term))]

    def _contains(self, output: str, term: str) -> bool:
        if self.whole_words and not is_unspaced(self.language):
            return re.search(rf"(?<!\w){re.escape(term)}(?!\w)", output) is not None
        return term in output

"""When a term counts as met."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from yakugo.languages import is_chinese_or_japanese, is_in_word, is_unspaced


@dataclass(frozen=True)
class TermRule:
    """By default WAT's rule: a literal substring, lower-cased except in Japanese and Chinese."""

    language: str
    case_sensitive: bool = False
    whole_words: bool = False

    @cached_property
    def ignores_case(self) -> bool:
        return not (self.case_sensitive or is_chinese_or_japanese(self.language))

    @property
    def signature(self) -> str:
        match = "words" if self.whole_words and not is_unspaced(self.language) else "substring"
        return f"terms:{match}|termcase:{'lc' if self.ignores_case else 'mixed'}"

    def fold(self, text: str) -> str:
        return text.lower() if self.ignores_case else text

    def meets(self, term: str, output: str) -> bool:
        return not self.missing([term], output)

    def missing(self, terms: Sequence[str], output: str) -> list[str]:
        """The terms that the output lacks. Each is tested alone, so terms may overlap."""
        if not terms:
            return []
        folded = self.fold(output)
        if self.whole_words:
            return [term for term in terms if not any(self._find(self.fold(term), folded))]
        return [term for term in terms if self.fold(term) not in folded]

    def spans(self, term: str, output: str) -> list[tuple[int, int]]:
        """The start and end, in the output as written, of each place where it meets the term."""
        folded = self.fold(output)
        spans = list(self._find(self.fold(term), folded))
        if len(folded) == len(output):
            return spans
        # Lower-casing İ makes two characters of one.
        origins = [place for place, character in enumerate(output) for _ in self.fold(character)]
        return [(origins[start], origins[end - 1] + 1) for start, end in spans]

    def stands_alone(self, output: str, start: int, end: int) -> bool:
        """Whether this span cuts no word in two."""
        neighbours = output[max(start - 1, 0) : start] + output[end : end + 1]
        return is_unspaced(self.language) or not any(map(is_in_word, neighbours))

    def _find(self, term: str, output: str) -> Iterator[tuple[int, int]]:
        start = output.find(term)
        while start >= 0:
            end = start + len(term)
            if not self.whole_words or self.stands_alone(output, start, end):
                yield start, end
            start = output.find(term, start + 1)

"""When a term counts as met."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from yakugo.languages import is_chinese_or_japanese, is_in_word, is_unspaced
from yakugo.substrings import MOST_SCANS, starts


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
        if self.whole_words or len(terms) > MOST_SCANS:
            places = self.places(terms, output)
            return [term for term in terms if not places[term]]
        folded = self.fold(output)
        return [term for term in terms if self.fold(term) not in folded]

    def spans(self, term: str, output: str) -> list[tuple[int, int]]:
        return self.places([term], output)[term]

    def places(self, terms: Sequence[str], output: str) -> dict[str, list[tuple[int, int]]]:
        """For each term, the start and end in the output of each place that meets it."""
        folded, wanted = self.fold(output), {term: self.fold(term) for term in terms}
        found = starts(wanted.values(), folded)
        places = {
            term: [
                (start, start + len(text))
                for start in found[text]
                if not self.whole_words or self.stands_alone(folded, start, start + len(text))
            ]
            for term, text in wanted.items()
        }
        if len(folded) == len(output):
            return places
        # Lower-casing İ makes two characters of one.
        origins = [place for place, character in enumerate(output) for _ in self.fold(character)]
        return {
            term: [(origins[start], origins[end - 1] + 1) for start, end in spans]
            for term, spans in places.items()
        }

    def stands_alone(self, output: str, start: int, end: int) -> bool:
        """Whether this span cuts no word in two."""
        neighbours = output[max(start - 1, 0) : start] + output[end : end + 1]
        return is_unspaced(self.language) or not any(map(is_in_word, neighbours))

"""When a term counts as met."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from yakugo.languages import is_chinese_or_japanese, is_in_word, is_unspaced
from yakugo.messages import InputError
from yakugo.substrings import MOST_SCANS, absent, starts
from yakugo.terms.alternatives import SEPARATOR, renderings
from yakugo.terms.lemmas import has_lemmas, lemmatiser, lemmatiser_signature
from yakugo.terms.rows import in_a_row, rows_in
from yakugo.terms.words import Span

MATCHES = LITERAL, LEMMA = "literal", "lemma"


@dataclass(frozen=True)
class TermRule:
    """By default WAT's rule: a literal substring, lower-cased except in Japanese and Chinese.

    If `match` is `lemma`, the rule is also tried with the words of both replaced by their lemmas.
    """

    language: str
    case_sensitive: bool = False
    whole_words: bool = False
    match: str = LITERAL

    def __post_init__(self) -> None:
        if self.match not in MATCHES:
            raise InputError(
                "“{name}” is not a way to match terms. Use literal or lemma.", name=str(self.match)
            )
        if self.match == LEMMA and not has_lemmas(self.language):
            raise InputError(
                "There are no lemmas for the language “{language}”. Match its terms literally, "
                "and list their forms as alternatives.",
                language=self.language,
            )
        if self.match == LEMMA and self.case_sensitive:
            raise InputError("Lemmas are in lower case, so matching by them cannot keep case.")

    @cached_property
    def ignores_case(self) -> bool:
        return not (self.case_sensitive or is_chinese_or_japanese(self.language))

    @property
    def signature(self) -> str:
        extent = "words" if self.whole_words and not is_unspaced(self.language) else "substring"
        lemmas = f"|match:lemma-{lemmatiser_signature()}" if self.match == LEMMA else ""
        return f"terms:{extent}|termcase:{'lc' if self.ignores_case else 'mixed'}{lemmas}"

    def fold(self, text: str) -> str:
        return text.lower() if self.ignores_case else text

    def meets(self, term: str, output: str) -> bool:
        return not self.missing([term], output)

    def missing(self, terms: Sequence[str], output: str) -> list[str]:
        """The terms that the output lacks. Each is tested alone, so terms may overlap."""
        if not terms:
            return []
        if self.whole_words or SEPARATOR in "".join(terms):
            places = self._as_written({each for term in terms for each in renderings(term)}, output)
            lacking = [term for term in terms if not any(map(places.get, renderings(term)))]
        elif len(terms) > MOST_SCANS:
            texts = list(map(str.lower, terms)) if self.ignores_case else terms
            lacked = absent(texts, self.fold(output))
            lacking = list(compress(terms, map(lacked.__contains__, texts)))
        elif self.ignores_case:
            lowered = output.lower()
            lacking = [term for term in terms if term.lower() not in lowered]
        else:
            lacking = [term for term in terms if term not in output]
        if lacking and self.match == LEMMA:
            texts = [each for term in lacking for each in renderings(term)]
            met = in_a_row(texts, output, lemmatiser(self.language), self.whole_words)
            return [term for term in lacking if met.isdisjoint(renderings(term))]
        return lacking

    def spans(self, term: str, output: str) -> list[Span]:
        return self.places([term], output)[term]

    def places(self, terms: Sequence[str], output: str) -> dict[str, list[Span]]:
        """For each term, the start and end in the output of each place that meets it, in order."""
        if self.match == LITERAL and SEPARATOR not in "".join(terms):
            return self._as_written(terms, output)
        texts = {each for term in terms for each in renderings(term)}
        found = [self._as_written(texts, output)]
        if texts and self.match == LEMMA:
            found.append(rows_in(texts, output, lemmatiser(self.language), self.whole_words))
        return {
            term: sorted({span for by in found for each in renderings(term) for span in by[each]})
            for term in terms
        }

    def _as_written(self, texts: Collection[str], output: str) -> dict[str, list[Span]]:
        folded, wanted = self.fold(output), {text: self.fold(text) for text in texts}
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

"""How many occurrences of a segment's terms a line meets, each with words of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from itertools import chain, count, repeat

from yakugo.memo import Memo
from yakugo.substrings import starts
from yakugo.terms.alternatives import any_of, renderings
from yakugo.terms.lemmas import has_lemmas, lemmatiser
from yakugo.terms.packing import most_met
from yakugo.terms.rule import TermRule
from yakugo.terms.words import Span, words_of

_MOST_REMEMBERED = 20_000


class Coverage:
    """`required` says how many times each term is needed."""

    def __init__(self, required: Iterable[tuple[str, int]], rule: TermRule) -> None:
        # Longest first, which is the order in which a greedy packing most often meets them all.
        self._required = sorted((each for each in required if each[1]), key=lambda e: -len(e[0]))
        self._rule, self._times = rule, [times for _, times in self._required]
        self.total = sum(self._times)
        terms = [term for term, _ in self._required]
        self._written = _Spelling(terms, lambda text: words_of(rule.fold(text)))

    def met(self, line: str) -> int:
        if not self.total:
            return 0
        written = self._written.spell(line)
        if _all_fit(self._times, self._written.terms, written):
            return self.total
        return most_met(zip(self._times, self._spans(line, written), strict=True))

    def present(self, line: str) -> set[str]:
        """The terms that the line has at all, whether or not they overlap."""
        spans = self._spans(line, self._written.spell(line))
        return {term for (term, _), found in zip(self._required, spans, strict=True) if found}

    def _spans(self, line: str, written: str) -> list[list[Span]]:
        spans = self._written.spans(written)
        if (lemmas := self._lemmas) and (
            (spelled := lemmas.spell(line)) != written or lemmas.terms != self._written.terms
        ):
            return [sorted({*a, *b}) for a, b in zip(spans, lemmas.spans(spelled), strict=True)]
        return spans

    @cached_property
    def _lemmas(self) -> "_Spelling | None":
        if self._rule.case_sensitive or not has_lemmas(self._rule.language):
            return None
        lemma, terms = lemmatiser(self._rule.language), [term for term, _ in self._required]
        return _Spelling(terms, lambda text: map(lemma, words_of(text)))


def occurrences(
    pairs: Sequence[tuple[str, str]], source: str, used: Set[str] | None = None
) -> list[tuple[str, int]]:
    """Each term of these (source term, term) pairs, and how many times it is needed.

    That is as often as the source has it outside a longer term, and as often as it is listed. A
    glossary lists by no one's choice, so there only the source counts, and only for the terms that
    the reference has `used`. One whose source term is only inside a word, as if inflected, counts
    once.
    """
    listed = Counter(pairs)
    required = [(term, times) for (own, term), times in listed.items() if not own]
    by_source: dict[str, list[str]] = defaultdict(list)
    for own, term in pairs:
        if own:
            by_source[own.lower()].append(term)
    spelling = _Spelling(list(by_source), lambda text: words_of(text.lower()))
    whole = rest = spelling.spell(source)
    both = zip(spelling.terms, by_source.values(), strict=True)
    for (spelled, *_), terms in sorted(both, key=lambda each: -len(each[0][0])):
        times, rest = rest.count(spelled), rest.replace(spelled, "\0")
        term = any_of(chain.from_iterable(map(renderings, terms)))
        if used is None:
            required.append((term, max(times, len(terms))))
        elif not used.isdisjoint(terms):
            required.append((term, times if spelled in whole else 1))
    return required


class _Spelling:
    """Writes each word as one character, so that a search of a string is one for whole words."""

    def __init__(self, terms: Sequence[str], words: Callable[[str], Iterable[str]]) -> None:
        codes: dict[str, str] = defaultdict(map(chr, count(1)).__next__)
        self.terms = [
            ["".join(map(codes.__getitem__, words(text))) for text in renderings(term)]
            for term in terms
        ]
        code = dict(codes).get
        self._pieces: Memo[str, str] = Memo(
            lambda piece: "".join(map(code, words(piece), repeat("\0"))), _MOST_REMEMBERED
        )

    def spell(self, line: str) -> str:
        return "".join(map(self._pieces.__getitem__, line.split()))

    def spans(self, spelled: str) -> list[list[Span]]:
        found = starts([text for texts in self.terms for text in texts if text in spelled], spelled)
        each = (
            [(at, at + len(t)) for t in texts for at in found.get(t, ())] for texts in self.terms
        )
        return [spans if len(spans) < 2 else sorted(set(spans)) for spans in each]


def _all_fit(times: Iterable[int], terms: Iterable[list[str]], spelled: str) -> bool:
    """Whether all are met if each term in turn takes the first words that are still free."""
    for left, texts in zip(times, terms, strict=True):
        for text in filter(None, texts):
            rest = spelled.replace(text, "\0" * (len(text) + 1), left)
            spelled, left = rest, left - (len(rest) - len(spelled))
        if left:
            return False
    return True

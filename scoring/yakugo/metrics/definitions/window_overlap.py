"""Window overlap (Alam et al. 2021): whether a term stands among the reference's neighbours.

A sentence's statistics are its score and its weight.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.metric import Share
from yakugo.substrings import starts
from yakugo.terms import LEMMA, TermRule, renderings
from yakugo.terms.lemmas import lemmatiser
from yakugo.terms.words import words_of

WINDOW = 2
"""Words on each side of a term. Punctuation is passed over."""
_MOST_OCCURRENCES = 20

Windows = dict[str, set[frozenset[tuple[str, int]]]]
"""For each term, the words around each of its occurrences, with repeats of a word numbered."""


class WindowOverlap(Share):
    key = "window_overlap"
    title = Message("Window overlap").template
    description = Message("How many of a term's neighbours in the reference stand beside it.")
    is_slow = needs_terms = True

    def index(self, block: Block) -> list[Windows]:
        index = []
        for listed, *sentences in zip(block.terms, *block.reference_tokens, strict=True):
            each = [_around(listed, tokens, block.rule) for tokens in sentences]
            windows = {term: {w for found in each for w in found[term] if w} for term in listed}
            index.append({term: found for term, found in windows.items() if found})
        return index

    def measure(self, output: Segments, index: list[Windows]) -> Rows:
        """A sentence scores the mean over its met terms, or 0. One without terms does not count."""
        rows = []
        for tokens, missing, wanted in zip(output.tokens, output.missing, index, strict=True):
            lacking = set(missing)
            met = [term for term in wanted if term not in lacking]
            overlaps = [
                max((len(a & b) / len(b) for a in found for b in wanted[term]), default=0)
                for term, found in _around(met, tokens, output.block.rule).items()
            ]
            rows.append((sum(overlaps) / max(len(overlaps), 1), bool(wanted)))
        return np.array(rows, float)


def _around(terms: Sequence[str], tokens: Sequence[str], rule: TermRule) -> Windows:
    if not terms:
        return {}
    spans = _token_spans(terms, tokens, rule.fold)
    if rule.match == LEMMA:
        lemma = lemmatiser(rule.language)
        by_lemma = _token_spans(terms, tokens, lambda t: "".join(map(lemma, words_of(t))))
        spans = {term: spans[term] + by_lemma[term] for term in spans}
    tokens = list(map(rule.fold, tokens))
    places = [
        n for n, token in enumerate(tokens) if token.isalnum() or any(map(str.isalnum, token))
    ]
    words = [tokens[place] for place in places]

    def window(first: int, last: int) -> frozenset[tuple[str, int]]:
        before, after = bisect_left(places, first), bisect_right(places, last)
        near = words[max(before - WINDOW, 0) : before] + words[after : after + WINDOW]
        return frozenset([(word, near[:n].count(word)) for n, word in enumerate(near)])

    return {term: {window(*span) for span in each} for term, each in spans.items()}


def _token_spans(
    terms: Sequence[str], tokens: Sequence[str], spell: Callable[[str], str]
) -> dict[str, list[tuple[int, int]]]:
    """The first and the last token of each occurrence, whatever the spaces."""
    spelled = list(map(spell, tokens))
    ends = list(accumulate(map(len, spelled)))
    joined = {term: ["".join(spell(each).split()) for each in renderings(term)] for term in terms}
    found = starts([text for texts in joined.values() for text in texts], "".join(spelled))
    return {
        term: [
            (bisect_right(ends, start), bisect_left(ends, start + len(text)))
            for text in texts
            for start in found[text][:_MOST_OCCURRENCES]
        ]
        for term, texts in joined.items()
    }

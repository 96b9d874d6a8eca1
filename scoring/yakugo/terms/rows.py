"""Finds terms in a text once each word of both is replaced by its lemma."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate

from yakugo.memo import Memo
from yakugo.substrings import starts
from yakugo.terms.lemmas import Lemmatiser
from yakugo.terms.words import Span, word_spans, words_of

_LONGEST_REMEMBERED = 400


def in_a_row(texts: Collection[str], line: str, lemma: Lemmatiser, whole: bool) -> set[str]:
    """The texts that the line has. Unless `whole`, they may start and end inside a lemma."""
    row = (_of_sentence if len(line) <= _LONGEST_REMEMBERED else _of_line)(line, lemma)
    return {text for text in texts if _row(text, lemma, whole) in row}


def rows_in(
    texts: Collection[str], line: str, lemma: Lemmatiser, whole: bool
) -> dict[str, list[Span]]:
    """For each text, the spans of the words that have it."""
    lemmas = list(map(lemma, words_of(line)))
    wanted = {text: _row(text, lemma, whole) for text in texts}
    found = starts(wanted.values(), f" {' '.join(lemmas)} ")
    if not any(found.values()):
        return {text: [] for text in texts}
    words, ends = word_spans(line), list(accumulate(len(each) + 1 for each in lemmas))

    def span(start: int, end: int) -> Span:
        first, last = bisect_right(ends, start + whole - 1), bisect_left(ends, end - whole)
        return words[first][0], words[last][1]

    return {text: [span(at, at + len(row)) for at in found[row]] for text, row in wanted.items()}


def _of_line(line: str, lemma: Lemmatiser) -> str:
    return f" {' '.join(map(_of_pieces(lemma).__getitem__, line.split()))} "


_of_sentence = lru_cache(maxsize=2**13)(_of_line)
"""Systems often agree on a sentence, and diagnosis comes back to each that fails."""


@lru_cache(maxsize=8)
def _of_pieces(lemma: Lemmatiser) -> Memo[str, str]:
    """The lemmas of what stands between two spaces."""
    return Memo(lambda piece: " ".join(map(lemma, words_of(piece))))


@lru_cache(maxsize=2**14)
def _row(text: str, lemma: Lemmatiser, whole: bool) -> str:
    row = " ".join(map(lemma, words_of(text)))
    return f" {row} " if whole else row

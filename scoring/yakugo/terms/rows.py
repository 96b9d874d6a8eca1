"""Finds terms among a text's words, by lemma."""

from collections.abc import Collection

from yakugo.substrings import starts
from yakugo.terms.lemmas import Lemmatiser, tokens

Span = tuple[int, int]

_BETWEEN = "\n"


def in_a_row(texts: Collection[str], line: str, lemma: Lemmatiser) -> list[bool]:
    """For each text, whether its words' lemmas stand in a row among the line's."""
    row = _row(line, lemma)
    return [_row(text, lemma) in row for text in texts]


def rows_in(texts: Collection[str], line: str, lemma: Lemmatiser) -> dict[str, list[Span]]:
    """For each text, the spans of the line whose words have its words' lemmas."""
    wanted = {text: _row(text, lemma) for text in texts}
    found = starts(wanted.values(), _row(line, lemma))
    firsts, lasts, at = {}, {}, 0
    for word in tokens().finditer(line) if any(found.values()) else ():
        firsts[at] = word.start()
        at += len(lemma(word[0])) + 1
        lasts[at + 1] = word.end()
    return {
        text: [(firsts[start], lasts[start + len(row)]) for start in found[row]]
        for text, row in wanted.items()
    }


def _row(text: str, lemma: Lemmatiser) -> str:
    return _BETWEEN + _BETWEEN.join(map(lemma, tokens().findall(text))) + _BETWEEN

"""Whole term lists: shuffling them, and finding terms that are rendered in more than one way."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from yakugo.formats.contents import TermPair
from yakugo.termlists.folding import fold


def shuffled(lists: Sequence[Sequence[TermPair]], seed: int | str = 0) -> list[list[TermPair]]:
    """Each sentence's pairs in an order that says nothing about the order of its words.

    A pair's place follows from the seed, its sentence's number and its own text alone. So knowing
    the seed cannot undo the shuffle, and adding a pair moves no others.
    """

    def shuffle(number: int, pairs: Sequence[TermPair]) -> list[TermPair]:
        def place(pair: TermPair) -> bytes:
            return hashlib.sha256(ascii((seed, number, sorted(pair.items()))).encode()).digest()

        return sorted(pairs, key=place)

    return [shuffle(number, pairs) for number, pairs in enumerate(lists)]


@dataclass(frozen=True)
class Inconsistency:
    source: str
    renderings: dict[str, list[int]]
    """Each rendering, the commonest first, with its sentences' indexes from 0."""


def find_inconsistencies(
    lists: Sequence[Sequence[TermPair]], languages: tuple[str, str]
) -> list[Inconsistency]:
    """Source terms with several renderings, the most used first. Case and width do not count."""
    spellings: dict[tuple[str, str], str] = {}

    def first_spelling(pair: TermPair, language: str) -> str:
        return spellings.setdefault((language, fold(pair[language])), pair[language])

    uses: dict[str, dict[str, list[int]]] = {}
    for index, pairs in enumerate(lists):
        for pair in pairs:
            source, target = (first_spelling(pair, language) for language in languages)
            sentences = uses.setdefault(source, {}).setdefault(target, [])
            if index not in sentences[-1:]:
                sentences.append(index)
    found = [
        Inconsistency(source, dict(sorted(renderings.items(), key=lambda use: -len(use[1]))))
        for source, renderings in uses.items()
        if len(renderings) > 1
    ]
    return sorted(found, key=lambda term: -sum(map(len, term.renderings.values())))

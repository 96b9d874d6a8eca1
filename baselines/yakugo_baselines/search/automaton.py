"""A deterministic automaton over bytes that says whether a text meets one term.

It is the subset construction of a small nondeterministic one, whose nodes are named below. Node
`i > 0` means that the first `i - 1` bytes of the term are written; further nodes lie inside other
spellings of its characters.
"""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import count

from yakugo.languages import is_unspaced
from yakugo.terms import TermRule
from yakugo_baselines.search.characters import (
    WORD,
    composing_marks,
    is_continuation,
    lookalikes,
    to_symbols,
)

OUTSIDE_WORD, INSIDE_WORD = -1, -2
AFTER_SPACE = 1
# A term that is written out is met if the text ends here, but the next character can undo it: by
# merging with its last one, or by going on with the word where only whole words count.
WRITTEN, READING_NEXT, UNDONE, MET = -3, -4, -5, -6

KINDS = (0x21, WORD + 0x41, 0xC3, 0x80, WORD + 0x80)
"""A symbol of each kind: ASCII outside and inside words, a first byte, and later bytes likewise."""

Nodes = frozenset[int]


def kind_of(symbol: int) -> int:
    if is_continuation(symbol):
        return 3 + (symbol >= WORD)
    return 2 if symbol & 0x80 else int(symbol >= WORD)


@dataclass(frozen=True)
class Automaton:
    """State 0 is the start. A symbol with no edge of its own takes the default for its kind."""

    states: list[Nodes]
    defaults: list[list[int]]
    edges: list[tuple[int, int, int]]  # state, symbol, next state


def is_met(state: Nodes) -> bool:
    return not state.isdisjoint((WRITTEN, READING_NEXT, MET))


def build_automaton(term: str, rule: TermRule) -> Automaton:
    whole_words = rule.whole_words and not is_unspaced(rule.language)
    arcs = _arcs(term, rule, whole_words)
    states = [frozenset({OUTSIDE_WORD})]
    numbers = {states[0]: 0}

    def follow(state: Nodes, symbol: int, reached: set[int]) -> int:
        if is_met(state):
            reached |= _settle(state, symbol, whole_words, UNDONE in reached)
            reached.discard(UNDONE)
        reached.add(INSIDE_WORD if symbol >= WORD else OUTSIDE_WORD)
        nodes = frozenset({MET} if MET in reached else reached)
        if nodes not in numbers:
            numbers[nodes] = len(states)
            states.append(nodes)
        return numbers[nodes]

    usual = [follow(states[0], symbol, set()) for symbol in KINDS]
    defaults, edges = [], []
    for number, state in enumerate(states):  # which grows meanwhile
        defaults.append([follow(state, kind, set()) for kind in KINDS] if is_met(state) else usual)
        moves = defaultdict(set)
        for node in state:
            for symbol, target in arcs[node]:
                moves[symbol].add(target)
        edges += [(number, symbol, follow(state, symbol, to)) for symbol, to in moves.items()]
    return Automaton(states, defaults, edges)


def _settle(state: Nodes, symbol: int, whole_words: bool, merges: bool) -> set[int]:
    """What becomes of a written term when one more symbol follows it."""
    if MET in state or (READING_NEXT in state and not is_continuation(symbol)):
        return {MET}
    if merges or (whole_words and symbol >= WORD):
        return set()
    return {READING_NEXT} if symbol & 0x80 else {MET}


def _arcs(term: str, rule: TermRule, whole_words: bool) -> dict[int, list[tuple[int, int]]]:
    """The nondeterministic automaton: each node's symbols, and the nodes that they lead to."""
    arcs = defaultdict(list)
    unused = count(len(term.encode()) + 2)

    def connect(start: int, symbols: tuple[int, ...], inner: list[int], end: int) -> None:
        path = [start, *inner, end]
        for index, symbol in enumerate(symbols):
            arcs[path[index]].append((symbol, path[index + 1]))

    start = AFTER_SPACE
    for index, char in enumerate(term):
        own, *others = _spellings(char, rule)
        end = start + len(own) if index < len(term) - 1 else WRITTEN
        connect(start, own, list(range(start + 1, start + len(own))), end)
        for symbols in others:
            connect(start, symbols, [next(unused) for _ in symbols[1:]], end)
        start = end
    for symbols in _merging_marks(term[-1], rule):
        connect(WRITTEN, symbols, [next(unused) for _ in symbols[1:]], UNDONE)
    first, space = arcs.pop(AFTER_SPACE), [(ord(" "), AFTER_SPACE)]
    arcs[OUTSIDE_WORD] = first + space
    arcs[INSIDE_WORD] = space if whole_words else first + space
    return arcs


@cache
def _spellings(char: str, rule: TermRule) -> list[tuple[int, ...]]:
    """The symbols of `char`, then those of each other text that the rule takes for it."""
    others = sorted(
        text
        for text in lookalikes(char) - {char}
        if rule.fold(unicodedata.normalize("NFC", text)) == rule.fold(char)
    )
    return [tuple(to_symbols(text.encode())) for text in (char, *others)]


@cache
def _merging_marks(char: str, rule: TermRule) -> list[tuple[int, ...]]:
    cases = {
        text for text in (char, char.lower(), char.upper()) if rule.fold(text) == rule.fold(char)
    }
    return [
        tuple(to_symbols(mark.encode()))
        for mark in sorted(composing_marks())
        if any(not unicodedata.normalize("NFC", text + mark).startswith(text) for text in cases)
    ]

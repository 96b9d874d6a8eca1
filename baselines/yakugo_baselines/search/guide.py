"""Where a text stands with one sentence's prefix, picks and bans.

A ban's exceptions depend on where the picks and terms fell, and all of these change with every
step that a user takes. So nothing is compiled: a hypothesis is judged by the text that it gives.
"""

import unicodedata
from codecs import utf_8_decode
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yakugo.languages import is_unspaced
from yakugo.terms import TermRule
from yakugo.terms.words import Span
from yakugo_baselines.constraints import Constraints, Phrase, in_order, is_inside
from yakugo_baselines.search.prefix import Prefix
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.tracker import NO_TOKEN

# A model that reads the picks copies them at almost no cost, again and again. So it pays, in nats
# chosen on the Kyoto development set:
_ECHO_COST = 3.0
"""For two tokens of a pick in a row, anywhere but in that pick's place."""
_FALSE_START_COST = 2.0
"""For each token but the first of a pick that it begins and then leaves."""
# Near an earlier version, any model pays:
_CHANGE_COST = 1.0
"""For two tokens in a row that the earlier version does not have."""
_ENDING_COST = 1.5
"""For ending, which would otherwise be the cheapest change."""


class Standing(NamedTuple):
    need: int
    """How many more tokens it must write. What is left of the prefix counts as one."""
    proposals: Sequence[int] = ()
    """The tokens that take it on."""
    at_risk: bool = False
    """It ends in a banned word, and must go on into a longer one."""
    in_prefix: bool = False


class _Pick:
    def __init__(self, phrase: Phrase, spelling: Spelling) -> None:
        route, spelt = spelling.route(phrase.text), phrase.text.encode()
        self.phrase, self._bare = phrase, route[1]
        self._fresh = self._bare if is_unspaced(phrase.language) else route[0]
        self.length = self._fresh[0]
        self._beginnings = defaultdict(list)  # by their last byte, the longest first
        for size in reversed(range(1, len(spelt))):
            if size + 1 in route:
                self._beginnings[spelt[size - 1]].append((spelt[:size], route[size + 1]))

    def ways(self, text: str, start: int, unfinished: bytes) -> list[tuple[int, int]]:
        """Each way to write it from `start` on: how many tokens that takes, and the first."""
        ways = [self._fresh]
        if self.phrase.can_follow(text):
            ways.append(self._bare)
        written = text[start:].encode() + unfinished
        for beginning, way in self._beginnings.get(written[-1], ()) if written else ():
            if written.endswith(beginning):
                before = text[:start] + written[: -len(beginning)].decode()
                if self.phrase.can_follow(before):
                    return [*ways, way]
        return ways


class Guide:
    def __init__(
        self,
        constraints: Constraints,
        terms: Sequence[str],
        rule: TermRule,
        spelling: Spelling,
        copies: bool,
    ) -> None:
        """`terms` are those that the search will force. The model `copies` if it reads picks."""
        self.prefix = Prefix(constraints.prefix, spelling)
        self.bans = [Phrase(text, rule.language, any_case=True) for text in constraints.banned]
        self._phrases = [Phrase(text, rule.language) for text in constraints.picks]
        self._picks = [_Pick(phrase, spelling) for phrase in self._phrases]
        lengths = [pick.length for pick in self._picks]
        self._needs = [sum(lengths[index:]) for index in range(len(lengths) + 1)]
        self._terms, self._rule = terms, rule
        self._copies, self._near = copies, _token_pairs([constraints.near], spelling)
        self.ending_cost = _ENDING_COST * bool(self._near)
        self._echoes = _token_pairs(constraints.picks, spelling) - _token_pairs(terms, spelling)
        self.length = self.prefix.length + self._needs[0]
        """How many tokens suffice to write all that is fixed."""

    def keeps(self, text: str) -> bool:
        standing = self.judge(text.encode())
        return standing is not None and not standing.need

    def text(self, written: bytes) -> str:
        text, kept = _read(written)[0], len(self.prefix.text)
        return text[:kept] + text[kept:].rstrip()

    def skeleton(self) -> str:
        """All that must be there, with an ellipsis in place of the rest."""
        later = self._phrases[len(in_order(self._phrases, self.prefix.text)) :]
        text = " … ".join(filter(None, [self.prefix.text, *(phrase.text for phrase in later)]))
        return " … ".join(filter(None, [text, *self._rule.missing(self._terms, text)]))

    def judge(self, written: bytes) -> Standing | None:
        """None if nothing that is written next can put it right."""
        if self.prefix.is_open(written):
            proposals = self.prefix.proposals(written)
            need = 1 + self._needs[0]
            return None if proposals is None else Standing(need, proposals, in_prefix=True)
        text, unfinished = _read(written)
        if not text.startswith(self.prefix.text):
            return None
        picked = in_order(self._phrases, text)
        done, at_risk = len(picked), False
        for ban in self.bans:
            for span in ban.spans(text):
                if not self._is_excused(ban, span, text, picked):
                    if span[1] < len(text) or ban.can_precede("a"):
                        return None
                    at_risk = True
        if done == len(self._picks):
            return Standing(at_risk, (), at_risk)
        ways = self._picks[done].ways(text, _end(picked), unfinished)
        need = min(ways)[0] + self._needs[done + 1] + at_risk
        return Standing(need, [token for _, token in ways], at_risk)

    def cost(self, before: Standing, after: Standing, tokens: tuple[int, int]) -> float:
        """What the second of two tokens pays, for leading from one standing to the other."""
        if before.in_prefix:
            return 0.0
        is_change = bool(self._near) and tokens[0] != NO_TOKEN and tokens not in self._near
        cost = _CHANGE_COST * is_change
        if self._copies and (lost := after.need - before.need) >= 0:
            cost += _ECHO_COST * (tokens in self._echoes) + _FALSE_START_COST * max(lost - 1, 0)
        return cost

    def _is_excused(self, ban: Phrase, span: Span, text: str, picked: list[Span]) -> bool:
        """Whether it lies in what must be there, or in what has been begun of that."""
        if is_inside(span, [(0, len(self.prefix.text)), *picked]):
            return True
        for pick in self._phrases[len(picked) :][:1]:
            for start in _starts(ban, span, pick.text):
                in_place = start >= _end(picked) and pick.can_follow(text[:start])
                if in_place and pick.text.startswith(text[start:]):
                    return True
        fold = self._rule.fold
        for term in self._terms:
            if starts := _starts(ban, span, term):
                places = self._rule.spans(term, text)[:1]
                is_begun = any(fold(term).startswith(fold(text[start:])) for start in starts)
                if is_inside(span, places) if places else is_begun:
                    return True
        return False


def _token_pairs(texts: Sequence[str], spelling: Spelling) -> set[tuple[int, int]]:
    paths = (spelling.path(text, start) for text in texts if text for start in (0, 1))
    return {pair for path in paths for pair in pairwise(path.values())}


def _end(spans: list[Span]) -> int:
    return spans[-1][1] if spans else 0


def _starts(ban: Phrase, span: Span, phrase: str) -> list[int]:
    """Where the phrase would start, if the banned word at `span` were one of its own."""
    return [span[0] - offset for offset, _ in ban.spans(phrase) if offset <= span[0]]


def _read(written: bytes) -> tuple[str, bytes]:
    """The text as the user will get it, and the bytes of a character that is not yet whole."""
    text, used = utf_8_decode(written, "ignore")
    return unicodedata.normalize("NFC", text).lstrip(), written[used:]

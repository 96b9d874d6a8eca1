"""The spans of a sentence that could be terms, and how much each looks like one."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from yakugo.languages import HIRAGANA, has_case
from yakugo.termlists.pairs import Span
from yakugo.termlists.tagging import Kind, Token, tag

_LONGEST_SENTENCE = 400  # tokens; the number of pairings grows with its square
_MOST_TOKENS = 8
_MOST_LINKS = 2
_NOMINAL = {Kind.NAME, Kind.NOUN, Kind.PREFIX, Kind.SUFFIX}
_EDGE = {*_NOMINAL, Kind.MODIFIER, Kind.VERB, Kind.NUMBER}
_JOINING = {Kind.LINK, Kind.HYPHEN}
_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
_NOTHING = Token("", -1, -1, Kind.PUNCTUATION, "")


@dataclass(frozen=True)
class Sentence:
    text: str
    language: str
    tokens: list[Token]
    candidates: list[range]
    """Each is a run of tokens."""

    def span(self, candidate: range) -> Span:
        return self.tokens[candidate[0]].start, self.tokens[candidate[-1]].end

    def phrases(self) -> list[str]:
        return [self.text[slice(*self.span(candidate))] for candidate in self.candidates]

    def membership(self) -> np.ndarray:
        """Candidates by tokens: 1 where the token is one of the candidate's words."""
        members = np.zeros((len(self.candidates), len(self.tokens)), np.float32)
        for row, candidate in zip(members, self.candidates, strict=True):
            row[candidate.start : candidate.stop] = 1
        return members * [token.kind is not Kind.HYPHEN for token in self.tokens]


def analyse(text: str, language: str) -> Sentence:
    tokens = tag(text, language)[:_LONGEST_SENTENCE]
    kinds = [token.kind for token in tokens]
    for i, token in enumerate(tokens):
        if _is_light_verb(token):
            kinds[i] = Kind.FUNCTION
        elif (
            token.kind not in {*_EDGE, Kind.HYPHEN} and Kind.HYPHEN in kinds[max(i - 1, 0) : i + 2]
        ):
            kinds[i] = Kind.NOUN  # the `an` of `Koho-an` is no article
    can_cut = [True, *(not _are_one_word(*pair) for pair in pairwise(tokens)), True]
    candidates = []
    for start, first in enumerate(kinds):
        if first not in _EDGE or not can_cut[start]:
            continue
        for stop in range(start + 1, len(kinds) + 1):
            inside = kinds[start:stop]
            if (
                inside[-1] not in _EDGE | _JOINING
                or inside.count(Kind.LINK) > _MOST_LINKS
                or len(inside) - inside.count(Kind.HYPHEN) > _MOST_TOKENS
            ):
                break
            if (
                inside[-1] in _EDGE
                and can_cut[stop]
                and not _JOINING.union([Kind.NUMBER]).issuperset(inside)
                and tokens[stop - 1].end - tokens[start].start > 1
            ):
                candidates.append(range(start, stop))
    return Sentence(text, language, tokens, candidates)


def _are_one_word(a: Token, b: Token) -> bool:
    """Such as `Koho-an`, and the `CO2` that MeCab splits."""
    seam = a.text[-1] + b.text[0]
    is_run = a.end == b.start and seam.isascii() and seam.isalnum()
    return is_run or Kind.HYPHEN in (a.kind, b.kind)


def _is_light_verb(token: Token) -> bool:
    """A Japanese verb in kana alone, such as the する that makes a verb of the noun before it."""
    return token.kind is Kind.VERB and bool(_HIRAGANA.fullmatch(token.text))


def shape(sentence: Sentence, candidate: range) -> dict[str, float]:
    """What a candidate's own words, and those next to it, say about its being a whole term."""
    padded = [_NOTHING, *sentence.tokens, _NOTHING]
    before, *inside, after = padded[candidate.start : candidate.stop + 2]
    words = [token for token in inside if token.kind is not Kind.HYPHEN]
    kinds = [token.kind for token in words]
    first, last = words[0], words[-1]
    is_one_word = len(inside) > 1 and inside[-2].kind is Kind.HYPHEN

    def is_capital(token: Token) -> bool:
        return token.text[:1].isupper() and has_case(sentence.language)

    return {
        "length": np.log(len(words)),
        "single": len(inside) == 1,
        "name": kinds.count(Kind.NAME) / len(words),
        "links": kinds.count(Kind.LINK),
        "conjunction": any(token.text in ("and", "・", "in", "on", "for") for token in words),
        "number": Kind.NUMBER in kinds,
        "verb": Kind.VERB in kinds,
        "starts_suffix": first.kind is Kind.SUFFIX,
        "starts_modifier": first.kind is Kind.MODIFIER,
        "ends_prefix": last.kind is Kind.PREFIX,
        "ends_suffix": last.kind is Kind.SUFFIX,
        "ends_modifier": last.kind in (Kind.MODIFIER, Kind.VERB) and not is_one_word,
        "after_noun": before.kind in _NOMINAL,
        "after_modifier": before.kind in (Kind.MODIFIER, Kind.NUMBER),
        "before_noun": after.kind in _NOMINAL,
        "before_suffix": after.kind is Kind.SUFFIX,
        "before_verb": _is_light_verb(after),
        "splits_name": (before.kind is first.kind is Kind.NAME)
        + (last.kind is after.kind is Kind.NAME),
        "capitals": is_capital(first) and is_capital(last),
        "splits_capitals": (is_capital(before) and is_capital(first) and candidate.start > 1)
        + (is_capital(last) and is_capital(after)),
        "mixes_capitals": is_capital(first) != is_capital(last) and not is_one_word,
    }

"""Degraded copies: a translation with one span swapped for a span of another sentence."""

from bisect import bisect_left
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import regex

from yakugo.languages import is_unspaced

# A sentence of up to 1, 5, 8, 15 or 20 tokens loses 1, 2, 3, 4 or 5 of them; a longer one, 6.
_LENGTH_STEPS = (1, 5, 8, 15, 20)
_ATTEMPTS = 50
# A character as readers see it. Beyond Unicode's clusters, it keeps a Thai or Lao consonant with
# the vowels written before and after it, and a stacked consonant with the one above it.
_CLUSTER = regex.compile(
    r"\p{Logical_Order_Exception}*\X"
    r"(?:(?<=\p{InSC=Invisible_Stacker})\X|(?=[\p{M}\p{InSC=Vowel_Dependent}])"
    r"(?!\p{Logical_Order_Exception})\X)*"
)
_WORD = regex.compile(r"\S+")


class Degraded(NamedTuple):
    text: str
    damage: tuple[int, int]
    """The start and end of what was swapped in."""


def degrade(text: str, donors: Sequence[str], language: str, random: Random) -> Degraded | None:
    """A worse copy of `text`, or None if it is empty or no donor can change it.

    `donors` are other sentences in the same language.
    """
    unspaced = is_unspaced(language)
    token = _CLUSTER if unspaced else _WORD
    tokens = list(token.finditer(text))
    donors = list(filter(None, donors))
    if not tokens or not donors:
        return None
    width = min((bisect_left(_LENGTH_STEPS, len(tokens)) + 1) * (2 if unspaced else 1), len(tokens))
    start = _span_start(len(tokens), width, random)
    old = tokens[start : start + width]
    best: list[str] = []
    for _ in range(_ATTEMPTS):
        donor = token.findall(random.choice(donors))
        new = donor[_span_start(len(donor), width, random) :][:width]
        if new != [each[0] for each in old] and len(new) > len(best):
            best = new
        if len(best) == width:
            break
    if not best:
        return None
    before, swapped = text[: old[0].start()], ("" if unspaced else " ").join(best)
    damage = (len(before), len(before) + len(swapped))
    return Degraded(before + swapped + text[old[-1].end() :], damage)


def _span_start(length: int, width: int, random: Random) -> int:
    """Away from both ends if there is room: a stray capital or full stop gives the copy away."""
    spare = max(length - width, 0)
    return random.randint(1, spare - 1) if spare > 1 else random.randint(0, spare)

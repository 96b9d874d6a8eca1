"""Gross failures, which rated data hardly has and so no head learns: each is judged by a rule."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from yakugo.diagnosis.scripts import is_other_language
from yakugo.languages import letters_of, usual_scripts

_KEPT_AS_IT_IS = re.compile(r"(?:https?://|www\.|[@#])[!-~]+|</?[A-Za-z][^<>]{0,200}>")
_COPIED_LETTERS = 12
"""A run so long that both texts share was copied."""
_SMOOTHING = 3
"""Pieces, added to both lengths: a short sentence's ratio says little."""


class Soundness(NamedTuple):
    """Each is 1 for nearly every real translation, and falls to 0 as it stops being one."""

    translated: float
    """It is no copy of the source, nor in another script."""
    related: float
    """It means something like the source."""
    complete: float
    """It is not cut short, padded or stuck in a loop."""

    @property
    def of_words(self) -> float:
        return self.translated * self.related

    @property
    def of_sentence(self) -> float:
        return self.of_words * self.complete


def judge(
    source: str, output: str, language: str, pieces: Sequence[Sequence[int]], cosine: float
) -> Soundness:
    """`pieces` are the two texts' tokens, whose counts are alike in any two languages."""
    ours, theirs = pieces
    if _letters(source) and not any(map(str.isalnum, output)):
        return Soundness(0, 0, 0)
    length = (len(theirs) + _SMOOTHING) / (len(ours) + _SMOOTHING)
    variety = _variety(theirs) / _variety(ours)
    complete = np.interp(length, (0.2, 0.75, 2, 5), (0, 1, 1, 0)) * _ramp(variety, 0.1, 0.75)
    return Soundness(_translated(source, output, language), _ramp(cosine, 0.2, 0.7), complete)


def _translated(source: str, output: str, language: str) -> float:
    source, output = (_KEPT_AS_IT_IS.sub(" ", text) for text in (source, output))
    ours, theirs = _letters(source), _letters(output)
    if not (ours and theirs):
        return 1
    copied = _copied_share(ours, theirs)
    if copied < 0.5 and is_other_language([output], language):
        return 0
    # A name or a title may stay as it is: the more so, the more its script is the target's.
    is_native = any(letters_of(script).search(theirs) for script in usual_scripts(language))
    certainty = _ramp(len(ours), 12, 30) if is_native else _ramp(len(ours), 2, 6)
    return 1 - certainty * _ramp(copied, 0.55, 0.95)


def _copied_share(source: str, output: str) -> float:
    size = min(_COPIED_LETTERS, len(source), len(output))
    known = set(_runs(source, size))
    shared = [run in known for run in _runs(output, size)]
    # By its bytes, a Japanese character counts as three letters, which is about what it says.
    weights = [len(letter.encode()) for letter in output]
    return float(np.average(np.convolve(shared, np.ones(size)) > 0, weights=weights))


def _variety(pieces: Sequence[int]) -> float:
    """The share of its runs of four that are not repeats."""
    runs = _runs(tuple(pieces), 4)
    return len(set(runs)) / len(runs) if runs else 1


def _runs(items: Sequence[Any], size: int) -> list[Any]:
    return [items[at : at + size] for at in range(len(items) - size + 1)]


def _letters(text: str) -> str:
    return "".join(letters_of(None).findall(text)).casefold()


def _ramp(value: float, none: float, full: float) -> float:
    return float(np.interp(value, (none, full), (0, 1)))

"""Which words of a source a phrase translates, from what leaving each one out does to it."""

import re
from collections.abc import Sequence
from itertools import combinations

from yakugo.languages import HIRAGANA
from yakugo.terms.words import Span

_LEAST_LOSS = 1.0
"""In nats. If no word matters this much, the phrase is the target language's own grammar."""
_SHARE = 0.2
"""Of the greatest loss: a word that matters less is taken only between two that matter more."""
_GLUE = re.compile(rf"\W+|[{HIRAGANA}]{{1,2}}")
"""Punctuation and particles. Without one its neighbours run together, so it seems to matter."""


def best_span(source: str, spans: Sequence[Span], losses: Sequence[float]) -> Span | None:
    """`losses` say how much log-probability the phrase loses without each of the words."""
    edges = [index for index, span in enumerate(spans) if not _GLUE.fullmatch(source[slice(*span)])]
    most = max((losses[index] for index in edges), default=0.0)
    if most < _LEAST_LOSS:
        return None
    gains = [loss - _SHARE * most for loss in losses]
    runs = [*zip(edges, edges, strict=True), *combinations(edges, 2)]
    first, last = max(runs, key=lambda run: sum(gains[run[0] : run[1] + 1]))
    return spans[first][0], spans[last][1]

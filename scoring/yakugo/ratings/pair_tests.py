"""The test of each system against each one ranked below it, by each method."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr, ndtri

from yakugo.messages import Message
from yakugo.ratings.labels import Codes, Floats
from yakugo.ratings.mann_whitney import p_greater, places
from yakugo.ratings.methods import Method
from yakugo.ratings.sentences import Sentences
from yakugo.ratings.wilcoxon import p_different

SHARED_NEEDED = {Method.appraise: 3, Method.wmt24: 6, Method.mean: 6}
"""With fewer sentences, no difference can be significant."""
_SMALLEST_P = 1e-300


def p_values(
    sentences: Sentences, ranked: list[np.intp], sign: int, method: Method
) -> tuple[Floats, list[Message]]:
    """The upper half of a square table, and warnings of pairs that share too few sentences."""
    place = places(sign * sentences.value)
    p, few = np.ones((len(ranked), len(ranked))), []
    rows = list(map(sentences.of, ranked))
    for i, j, first, second in _shared(sentences, rows, method in SHARED_NEEDED):
        upper, lower = place[rows[i]], place[rows[j]]
        if len(first) < min(SHARED_NEEDED.get(method, 0), len(upper), len(lower)):
            few.append(len(first))
        if not len(first):
            p[i, j] = p_greater(upper, lower)
        elif not method.is_raw:
            p[i, j] = p_greater(place.take(first), place.take(second))
        else:
            leads = sign * (sentences.value[first] - sentences.value[second])
            if method is Method.wmt24:
                p[i, j] = _over_domains(leads, sentences.domain[first])
            else:  # The better mean may belong to the system that is worse on most sentences.
                p[i, j] = p_different(leads, only_above=True)
    return p, _unmatched(few, math.comb(len(ranked), 2))


def _shared(
    sentences: Sentences, rows: list[slice], is_paired: bool
) -> Iterator[tuple[int, int, Codes, Codes]]:
    """Each two systems' places, and the rows that each has for the sentences that they share."""
    for i, upper in enumerate(rows):
        by_segment = np.full(sentences.segment.max() + 1, -1, np.intp)
        by_segment[sentences.segment[upper]] = np.arange(upper.start, upper.stop)
        for j, lower in enumerate(rows[i + 1 :], i + 1):
            matched = by_segment.take(sentences.segment[lower] if is_paired else [])
            shared = (matched >= 0).nonzero()[0]
            yield i, j, matched.take(shared), shared + lower.start


def _over_domains(differences: Floats, domains: Codes) -> float:
    """Stouffer's combination of each domain's test."""
    each = [p_different(differences[domains == domain]) for domain in np.unique(domains)]
    return float(ndtr(ndtri(np.maximum(each, _SMALLEST_P)).sum() / math.sqrt(len(each))))


def _unmatched(shared: list[int], pairs: int) -> list[Message]:
    warnings = []
    if count := shared.count(0):
        warnings.append(
            Message(
                "Pairs of systems that share no rated sentence, and so are tested on all their "
                "sentences: {count} of {all}.",
                count=count,
                all=pairs,
            )
        )
    if count := len(shared) - shared.count(0):
        warnings.append(
            Message(
                "Pairs of systems that share too few rated sentences to differ significantly: "
                "{count} of {all}. The method wmt21 tests on all sentences.",
                count=count,
                all=pairs,
            )
        )
    return warnings

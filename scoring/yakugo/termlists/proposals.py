"""Proposing term pairs for each sentence of a parallel test set."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import chain

import numpy as np
from scipy.special import expit

from yakugo.languages import is_chinese_or_japanese, script_of
from yakugo.messages import Progress
from yakugo.termlists.candidates import Sentence, analyse
from yakugo.termlists.evidence import Evidence, can_align
from yakugo.termlists.glossary import Glossary
from yakugo.termlists.pairs import (
    MIN_CONFIDENCE,
    AlignedTerm,
    Span,
    check_parallel,
    without_overlaps,
)

WEIGHTS = {
    True: files(__package__) / "weights.json",
    False: files(__package__) / "weights_unaligned.json",
}
"""With word alignment, and without."""
_MOST_ON_AVERAGE = 6


def propose(
    sources: Sequence[str],
    references: Sequence[str],
    languages: tuple[str, str],
    *,
    training: Iterable[tuple[str, str]] = (),
    glossary: Glossary | None = None,
    min_confidence: float = MIN_CONFIDENCE,
    progress: Progress = lambda done, total: None,
) -> list[list[AlignedTerm]]:
    """For each sentence, term pairs that do not overlap, in the source's order.

    `training` is more (source, target) text, and is read once. All of the glossary's matches are
    kept, and the most confident other pairs fill the lists up to an average of six a sentence.
    """
    check_parallel(len(sources), len(references))
    known = glossary.match_all(sources, references) if glossary else [[] for _ in sources]
    training = chain(glossary.entries if glossary else (), training)
    # Japanese, or else Chinese, is always the left side, so both directions get the same pairs.
    flip = max(languages, key=_left_first) != languages[0]
    order = -1 if flip else 1
    pairs = [
        [analyse(text, language) for text, language in zip(texts, languages, strict=True)][::order]
        for texts in zip(sources, references, strict=True)
    ]
    usable = [index for index, pair in enumerate(pairs) if all(s.candidates for s in pair)]
    lists = list(known)
    if usable:
        evidence = Evidence(
            [pairs[index][0] for index in usable],
            [pairs[index][1] for index in usable],
            ((target, source) for source, target in training) if flip else training,
            lambda share: progress(int(95 * share), 100),
            can_align(),
        )
        weights = json.loads(WEIGHTS[can_align()].read_text("utf-8"))
        for row, index in enumerate(usable):
            taken = [term.flipped() if flip else term for term in known[index]]
            chosen = choose(evidence, row, weights, min_confidence, taken)
            lists[index] = without_overlaps(term.flipped() if flip else term for term in chosen)
    progress(100, 100)
    return most_confident(lists)


def _left_first(language: str) -> tuple[bool, bool, str]:
    return script_of(language) == "Jpan", is_chinese_or_japanese(language), language


def choose(
    evidence: Evidence,
    index: int,
    weights: Mapping[str, float],
    min_confidence: float,
    taken: Sequence[AlignedTerm] = (),
) -> list[AlignedTerm]:
    """One sentence's pairs, from left to right: `taken`, and the best that fit around them."""
    left, right = evidence.left[index], evidence.right[index]
    odds = sum(weights[name] * values for name, values in evidence.signals(index).items())
    ranked = _ranked(left, right, np.minimum(expit(odds), 0.99), min_confidence)
    return _join_compounds(left, right, without_overlaps(chain(taken, ranked)))


def _ranked(
    left: Sentence, right: Sentence, confidences: np.ndarray, least: float
) -> Iterator[AlignedTerm]:
    rows, columns = np.nonzero(confidences >= least)
    for i, j in sorted(zip(rows, columns, strict=True), key=lambda cell: -confidences[cell]):
        spans = left.span(left.candidates[i]), right.span(right.candidates[j])
        yield AlignedTerm.between(
            left.text, spans[0], right.text, spans[1], float(confidences[i, j])
        )


def _join_compounds(
    left: Sentence, right: Sentence, terms: Sequence[AlignedTerm]
) -> list[AlignedTerm]:
    """Two proposals that touch on both sides are one term: 江戸 + 時代, Edo + period."""
    joined = list(terms[:1])
    for term in terms[1:]:
        last = joined[-1]
        source = _union(left, last.source_span, term.source_span)
        target = _union(right, last.target_span, term.target_span)
        if source and target and max(last.confidence, term.confidence) < 1:
            confidence = (last.confidence + term.confidence) / 2
            joined[-1] = AlignedTerm.between(left.text, source, right.text, target, confidence)
        else:
            joined.append(term)
    return joined


def _union(sentence: Sentence, a: Span, b: Span) -> Span | None:
    (start, gap_start), (gap_end, end) = sorted((a, b))
    if sentence.text[gap_start:gap_end].strip():
        return None
    return (start, end) if (start, end) in map(sentence.span, sentence.candidates) else None


def most_confident(lists: Sequence[Sequence[AlignedTerm]]) -> list[list[AlignedTerm]]:
    """Drop the least confident proposals, until the lists are short enough on average."""
    ranked = sorted(
        (-term.confidence, i, term.source_span) for i, terms in enumerate(lists) for term in terms
    )
    kept = {(i, span) for _, i, span in ranked[: _MOST_ON_AVERAGE * len(lists)]}
    return [
        [term for term in terms if term.confidence == 1 or (i, term.source_span) in kept]
        for i, terms in enumerate(lists)
    ]

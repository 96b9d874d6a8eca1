"""Training a head further, and finding out whether that helped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from scipy.special import ndtri
from scipy.stats import rankdata

from yakugo.languages import language_pair
from yakugo.messages import InputError, Progress
from yakugo.ratings.labels import Labels
from yakugo.ratings.offsets import on_clean
from yakugo.ratings.spans import Span
from yakugo_learned.estimation.estimator import Estimator, clean, segment_of
from yakugo_learned.estimation.examples import Example
from yakugo_learned.estimation.features import Features, Segment
from yakugo_learned.estimation.head import Head
from yakugo_learned.estimation.results import Report
from yakugo_learned.estimation.spans import as_spans, overlaps
from yakugo_learned.estimation.validation import FEWEST_SOURCES, Rows, train_sentences, train_words


class Trained(NamedTuple):
    head: Head
    report: Report


def train(
    examples: Sequence[Example],
    head: Head | None = None,
    device: str | torch.device | None = None,
    progress: Progress | None = None,
) -> Trained:
    """From `head`, or the shipped one. A half of it changes only if held-out agreement rises.

    The order of the examples makes no difference, and nor do repeats.
    """
    examples = usable(examples)
    estimator = Estimator(head, device)
    sentences, words = rows_of(examples, encode(examples, estimator, progress))
    head, by_sentence = train_sentences(estimator.head, sentences)
    head, by_word = train_words(head, words)
    if any(half and half.adopted for half in (by_sentence, by_word)):
        counts = Counter(f"{example.pair} ({example.kind})" for example in examples)
        notes = [f"{count} translations, {name}" for name, count in sorted(counts.items())]
        seen = head.seen.union(checksum(example.source) for example in examples)
        head = replace(head, trained_on=(*head.trained_on, *notes), seen=seen)
    return Trained(head, Report(by_sentence, by_word))


def usable(examples: Sequence[Example]) -> list[Example]:
    """Clean, distinct and in order, with only those labels that there are enough of."""
    examples = sorted({e for e in map(_cleaned, examples) if e.source and e.output}, key=repr)
    scores: dict[tuple[str, str], set[float | None]] = defaultdict(set)
    for example in examples:
        scores[example.pair, example.kind] |= {example.score} - {None}
    rated = {
        checksum(e.source)
        for e in examples
        if e.score is not None and len(scores[e.pair, e.kind]) > 1
    }
    marked = {checksum(e.source) for e in examples if e.bad_spans is not None}
    if not any(example.bad_spans for example in examples):
        marked = set()
    if (most := max(len(rated), len(marked))) < FEWEST_SOURCES:
        raise InputError(
            "Training needs translations of at least {fewest} different sources, with scores that "
            "vary or with marked errors. There are {count}.",
            fewest=FEWEST_SOURCES,
            count=most,
        )
    kept = (
        e._replace(
            score=e.score
            if len(rated) >= FEWEST_SOURCES and len(scores[e.pair, e.kind]) > 1
            else None,
            bad_spans=e.bad_spans if len(marked) >= FEWEST_SOURCES else None,
        )
        for e in examples
    )
    return [e for e in kept if e.score is not None or e.bad_spans is not None]


def _cleaned(example: Example) -> Example:
    source, output = clean([example.source, example.output])
    score = example.score if example.score is not None and isfinite(example.score) else None
    spans = example.bad_spans
    if spans is not None:
        moved = (on_clean(Span(start, end, ""), example.output) for start, end in spans)
        spans = tuple((span.start or 0, span.end or 0) for span in moved)
    return Example(
        source, output, "-".join(language_pair(example.pair)), score, spans, example.kind
    )


class Encoded(NamedTuple):
    segment: Segment
    features: Features


def encode(
    examples: Sequence[Example], estimator: Estimator, progress: Progress | None = None
) -> list[Encoded]:
    """A translation with several kinds of label is encoded once."""
    keys = list(dict.fromkeys(example[:3] for example in examples))
    segments = [segment_of(source, output, language_pair(p)[1]) for source, output, p in keys]
    marked = {example[:3] for example in examples if example.bad_spans is not None}
    found = {}
    for index, features in estimator.features(segments, progress):
        # The words take nearly all of the memory.
        words = features.words[: None if keys[index] in marked else 0].astype(np.float16)
        found[keys[index]] = Encoded(segments[index], features._replace(words=words))
    return [found[example[:3]] for example in examples]


def rows_of(
    examples: Sequence[Example], encoded: Sequence[Encoded]
) -> tuple[Rows | None, Rows | None]:
    """Those of the sentences with scores, and of the words that were open to marking."""
    both = list(zip(examples, encoded, strict=True))
    rated = [(example, own.features) for example, own in both if example.score is not None]
    marked = [(example, *own) for example, own in both if example.bad_spans is not None]
    return _sentence_rows(rated) if rated else None, _word_rows(marked) if marked else None


def _sentence_rows(rated: Sequence[tuple[Example, Features]]) -> Rows:
    examples, features = zip(*rated, strict=True)
    sources, tasks, weights = _grouping(examples)
    targets = np.array([example.score for example in examples], float)
    for task in np.unique(tasks):  # Normal scores: any scale will do, and no outlier rules.
        own = tasks == task
        normal = ndtri((rankdata(targets[own]) - 0.5) / own.sum())
        targets[own] = normal - normal.mean()
    soundness = np.array([own.soundness.of_sentence for own in features])
    inputs = np.stack([own.sentence for own in features])
    return Rows(inputs, targets, soundness, sources, tasks, weights)


def _word_rows(marked: Sequence[tuple[Example, Segment, Features]]) -> Rows:
    examples, segments, features = zip(*marked, strict=True)
    targets = [
        overlaps(segment.words, as_spans(example.bad_spans)).any(axis=1)
        for example, segment in zip(examples, segments, strict=True)
    ]
    by_example = np.array([own.soundness.of_words for own in features]), *_grouping(examples)
    return Rows(
        np.concatenate([own.words for own in features]),
        np.concatenate(targets).astype(float),
        *(np.repeat(column, [len(own.words) for own in features]) for column in by_example),
    )


def _grouping(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each one's source, task and weight. Translations of one source tell partly the same."""
    sources = np.array([checksum(example.source) for example in examples])
    tasks = Labels.of([f"{example.pair} {example.kind}" for example in examples]).codes
    _, codes, counts = np.unique(sources, return_inverse=True, return_counts=True)
    return sources, tasks, counts[codes] ** -0.5


def checksum(source: str) -> int:
    """The same however it is tokenised."""
    return crc32("".join(source.split()).casefold().encode())

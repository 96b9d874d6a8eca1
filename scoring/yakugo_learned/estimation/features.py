"""What the two encoders see in a source and its output. Nothing here is trained."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch

from yakugo_learned.encoder_states import Ids, states_of
from yakugo_learned.encoders import Encoder, load_encoder
from yakugo_learned.estimation.head import Use
from yakugo_learned.estimation.passages import Passage, passages
from yakugo_learned.estimation.ridge import Floats
from yakugo_learned.estimation.soundness import Soundness, judge
from yakugo_learned.estimation.spans import Spans, as_spans, untokenised
from yakugo_learned.estimation.summaries import Alone, Together, summarise

MOST_PIECES = 256
"""In a passage's two texts together. The shipped head has seen none longer."""
_CHARACTERS_AT_ONCE = 8_000


class Segment(NamedTuple):
    source: str
    output: str
    language: str
    words: Spans


class Features(NamedTuple):
    sentence: Floats
    """[feature]"""
    words: Floats
    """[word, feature]"""
    soundness: Soundness


class _Seen(NamedTuple):
    """Of one passage."""

    sentence: Floats
    words: Floats
    cosine: float
    length: int


class Extractor:
    def __init__(self, reader: Use, aligner: Use, device: torch.device) -> None:
        self._reader_layers, self._aligner_layers = reader.layers, aligner.layers
        self._reader = load_encoder(reader.name, max(reader.layers), device, reader.revision)
        self._aligner = load_encoder(aligner.name, None, device, aligner.revision)

    def __call__(self, segments: Sequence[Segment]) -> Iterator[tuple[int, Features]]:
        """Each one's index and features, shortest first, so that batches fill."""
        segments = list(map(_as_written, segments))
        order = sorted(range(len(segments)), key=lambda index: self._length(segments[index]))
        cut = (
            (index, passage)
            for index in order
            for passage in passages(Passage(*segments[index][:2]), self._fits)
        )
        seen = (each for run in _runs(cut) for each in self._see(run, segments))
        for index, own in groupby(seen, lambda each: each[0]):
            yield index, self._joined(segments[index], [part for _, part in own])

    def _pieces(self, texts: Segment | Passage) -> list[list[int]]:
        both = [texts.source, texts.output]
        return self._reader.tokenizer(both, add_special_tokens=False, verbose=False).input_ids

    def _length(self, texts: Segment | Passage) -> int:
        return sum(map(len, self._pieces(texts)))

    def _fits(self, passage: Passage) -> bool:
        return self._length(passage) <= MOST_PIECES

    def _see(
        self, run: Sequence[tuple[int, Passage]], segments: Sequence[Segment]
    ) -> Iterator[tuple[int, _Seen]]:
        sources, outputs = [p.source for _, p in run], [p.output for _, p in run]
        alone = self._alone([*sources, *outputs])
        for (index, passage), together, source, output in zip(
            run, self._together(sources, outputs), alone, alone[len(run) :], strict=False
        ):
            words = segments[index].words - passage.start
            words = words[(words[:, 0] >= 0) & (words[:, 0] < len(passage.output))]
            summary = summarise(together, source, output, words)
            yield index, _Seen(*summary, length=len(together.states))

    def _together(self, sources: list[str], outputs: list[str]) -> Iterator[Together]:
        tokens = self._reader.tokenizer(sources, outputs, return_offsets_mapping=True)
        found = _encode(self._reader, tokens.input_ids, self._reader_layers)
        for row, (states, _) in enumerate(found):
            sides = np.array([-1 if side is None else side for side in tokens.sequence_ids(row)])
            yield Together(states.mean(axis=0), sides, as_spans(tokens.offset_mapping[row]))

    def _alone(self, texts: list[str]) -> list[Alone]:
        tokens = self._aligner.tokenizer(texts, return_offsets_mapping=True, truncation=True)
        found = _encode(self._aligner, tokens.input_ids, self._aligner_layers)
        return [
            Alone(states, meaning, as_spans(places))
            for (states, meaning), places in zip(found, tokens.offset_mapping, strict=True)
        ]

    def _joined(self, segment: Segment, parts: Sequence[_Seen]) -> Features:
        sentences, words, cosines, lengths = zip(*parts, strict=True)
        cosine = float(np.average(cosines, weights=lengths))
        return Features(
            np.average(sentences, axis=0, weights=lengths).astype(np.float32),
            np.concatenate(words).astype(np.float32),
            judge(*segment[:3], self._pieces(segment), cosine),
        )


@lru_cache(maxsize=1)
def extractor(reader: Use, aligner: Use, device: torch.device) -> Extractor:
    """Loaded once in a process, for all the heads that share these encoders."""
    return Extractor(reader, aligner, device)


def _as_written(segment: Segment) -> Segment:
    source, _ = untokenised(segment.source, as_spans([]))
    output, words = untokenised(segment.output, segment.words)
    return Segment(source, output, segment.language, words)


def _runs(cut: Iterable[tuple[int, Passage]]) -> Iterator[list[tuple[int, Passage]]]:
    """A few passages at a time, which bounds the memory that their states take."""
    run, size = [], 0
    for index, passage in cut:
        run.append((index, passage))
        size += len(passage.source) + len(passage.output) + 1
        if size >= _CHARACTERS_AT_ONCE:
            yield run
            run, size = [], 0
    if run:
        yield run


@torch.inference_mode()
def _encode(
    encoder: Encoder, texts: Sequence[Sequence[int]], layers: Sequence[int]
) -> list[tuple[Floats, Floats]]:
    """Each text's states, as [layer, piece, dimension], and the encoder's vector for all of it."""
    network, found = encoder.network, dict[Ids, tuple[Floats, Floats]]()
    for (batch, _), states in states_of(network, map(tuple, texts), [*layers, -1]):
        parts = states[:, :-1].cpu().numpy(), network.pooler(states[:, -1]).cpu().numpy()
        found.update(zip(batch, zip(*parts, strict=True), strict=True))
    return [found[tuple(ids)] for ids in texts]

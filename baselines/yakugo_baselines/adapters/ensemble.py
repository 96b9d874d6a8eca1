"""Several models with one vocabulary, whose probabilities are averaged."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce

import torch
from torch import Tensor

from yakugo.messages import InputError
from yakugo_baselines.adapters.base import Adapter
from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System


class Ensemble:
    def __init__(self, members: Sequence[Adapter]) -> None:
        first = members[0]
        for member in members:
            if member.spelling.pieces != first.spelling.pieces:
                raise InputError(
                    "{first} and {other} have different vocabularies, so they make no ensemble.",
                    first=first.name,
                    other=member.name,
                )
        self.name = " + ".join(member.name for member in members)
        self.spelling = first.spelling
        self.longest_source = _least(member.longest_source for member in members)
        self.longest_output = _least(member.longest_output for member in members)
        self.prunes = first.prunes
        self._members = members
        self.reads: Sequence[str] = [
            kind for kind in first.reads if all(kind in member.reads for member in members)
        ]
        self.cache_bytes = sum(member.cache_bytes for member in members)

    def lengths(self, sentence: Sentence) -> tuple[int, int]:
        return self._members[0].lengths(sentence)

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        return _Decoders([member.start(sentences, system) for member in self._members])


def _least(limits: Iterable[int | None]) -> int | None:
    return min(filter(None, limits), default=None)


class _Decoders:
    def __init__(self, decoders: Sequence[Decoder]) -> None:
        self._decoders = decoders

    def first(self) -> Tensor:
        return self._average(decoder.first() for decoder in self._decoders)

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        return self._average(decoder.next(tokens, origins, kept) for decoder in self._decoders)

    def _average(self, log_probs: Iterable[Tensor]) -> Tensor:
        return reduce(torch.logaddexp, log_probs).sub_(math.log(len(self._decoders)))

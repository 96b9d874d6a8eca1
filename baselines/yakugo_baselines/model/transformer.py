"""A Transformer that reads terms and can copy them: LeCA (Chen et al. 2020)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from yakugo_baselines.model.config import Shape
from yakugo_baselines.model.inputs import TERM_SEGMENTS, EncoderBatch, Tag
from yakugo_baselines.model.layers import (
    Cache,
    DecoderLayer,
    EncoderLayer,
    KeysValues,
    hiding,
    sinusoids,
)
from yakugo_baselines.model.vocabulary import PAD

_TINY = 1e-30  # Keeps a logarithm finite.


@dataclass
class Memory:
    """What the encoder made of a batch, held once for each sentence."""

    pieces: Tensor  # (sentences, source length)
    states: Tensor  # (sentences, source length, width)
    mask: Tensor  # (sentences, 1, 1, source length)
    layers: list[KeysValues]

    def select(self, sentences: Tensor) -> "Memory":
        layers = [(keys[sentences], values[sentences]) for keys, values in self.layers]
        return Memory(self.pieces[sentences], self.states[sentences], self.mask[sentences], layers)


class Transformer(nn.Module):
    def __init__(self, shape: Shape, vocabulary_size: int) -> None:
        super().__init__()
        self.width = width = shape.width
        self.pieces = nn.Embedding(vocabulary_size, width)  # Also the output layer.
        self.segments = nn.Embedding(1 + TERM_SEGMENTS, width)
        self.tags = nn.Embedding(len(Tag), width)
        self.dropout = nn.Dropout(shape.dropout)
        self.encoder = nn.ModuleList(EncoderLayer(shape) for _ in range(shape.encoder_layers))
        self.encoder_norm = nn.LayerNorm(width)
        self.decoder = nn.ModuleList(DecoderLayer(shape) for _ in range(shape.decoder_layers))
        self.decoder_norm = nn.LayerNorm(width)
        self.pointer = nn.Linear(width, width, bias=False)
        self.gate = nn.Linear(2 * width, 1)
        nn.init.normal_(self.pieces.weight, std=0.5 * width**-0.5)
        nn.init.normal_(self.segments.weight, std=0.3 * width**-0.5)
        nn.init.normal_(self.tags.weight, std=0.3 * width**-0.5)

    @property
    def device(self) -> torch.device:
        return self.pieces.weight.device

    def encode(self, batch: EncoderBatch) -> Memory:
        mask = hiding(batch.pieces == PAD)[:, None, None]
        meanings = self.pieces(batch.pieces) + self.segments(batch.segments) + self.tags(batch.tags)
        states = self.place(meanings, batch.positions)
        for layer in self.encoder:
            states = layer(states, mask)
        states = self.encoder_norm(states)
        layers = [cast(DecoderLayer, layer).cross_attention.read(states) for layer in self.decoder]
        return Memory(batch.pieces, states, mask, layers)

    def place(self, meanings: Tensor, positions: Tensor) -> Tensor:
        """Add its position to each embedding."""
        waves = sinusoids(positions, self.width).to(meanings.dtype)
        return self.dropout(meanings * self.width**0.5 + waves)

    def decode(
        self,
        states: Tensor,
        mask: Tensor | None,
        memory: Memory,
        caches: Sequence[Cache] | None = None,
    ) -> Tensor:
        """(sentences, length, width) -> the same"""
        for index, layer in enumerate(self.decoder):
            cache = caches[index] if caches else None
            states = layer(states, mask, memory.layers[index], memory.mask, cache)
        return self.decoder_norm(states)

    def forward(self, previous: Tensor, memory: Memory) -> Tensor:
        """Read whole targets, each position seeing only those before it.

        (sentences, length) -> (sentences, length, width)
        """
        positions = torch.arange(previous.size(1), device=self.device)
        future = hiding(positions[None, :] > positions[:, None])
        return self.decode(self.place(self.pieces(previous), positions), future, memory)

    def step(
        self,
        last: Tensor,
        position: int,
        memory: Memory,
        caches: Sequence[Cache],
        ancestors: Tensor | None,
    ) -> Tensor:
        """Extend each hypothesis by its last piece. A beam shares its sentence's memory and caches.

        `ancestors`, (sentences, 1, beam, cached), marks the cached places that each one sees.
        (sentences, beam) -> log-probabilities of (sentences, beam, vocabulary)
        """
        positions = torch.arange(position, position + 1, device=self.device)
        states = self.decode(self.place(self.pieces(last), positions), ancestors, memory, caches)
        return self.predict(states, memory)

    def predict(self, states: Tensor, memory: Memory) -> Tensor:
        """(sentences, length, width) -> log-probabilities of (sentences, length, vocabulary)"""
        copied, writing = self._point(states, memory)
        written = functional.linear(states, self.pieces.weight).softmax(-1, dtype=torch.float32)
        sources = memory.pieces[:, None].expand_as(copied)
        return written.mul_(writing).scatter_add_(-1, sources, copied).add_(_TINY).log_()

    def loss(self, states: Tensor, memory: Memory, gold: Tensor, smoothing: float = 0) -> Tensor:
        """The summed cross-entropy of `predict` where `gold` is not padding.

        Only the gold piece's share is mixed, which spares a pass over the vocabulary.
        """
        real = gold != PAD
        copied, writing = self._point(states, memory)
        copied = (copied * (memory.pieces[:, None] == gold[..., None])).sum(-1)[real]
        logits = functional.linear(states[real], self.pieces.weight)
        written = logits.log_softmax(-1)
        gold_written = written.gather(-1, gold[real][:, None])[:, 0].float().exp()
        loss = -(writing[real][:, 0] * gold_written + copied + _TINY).log().sum()
        if smoothing:
            loss = (1 - smoothing) * loss - smoothing * written.mean(-1).float().sum()
        return loss

    def _point(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The chances of copying each input piece, and of writing from the vocabulary instead.

        (sentences, length, width) -> (sentences, length, source length), (sentences, length, 1)
        """
        scores = self.pointer(states) @ memory.states.mT * self.width**-0.5
        attention = (scores.float() + memory.mask[:, 0]).softmax(-1)
        context = attention.to(states.dtype) @ memory.states
        gate = self.gate(torch.cat([states, context], -1)).float()
        return attention * (-gate).sigmoid(), gate.sigmoid()

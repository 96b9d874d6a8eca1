"""The Transformer's layers (Vaswani et al. 2017), with each normalisation before its block."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from yakugo_baselines.model.config import Shape

KeysValues = tuple[Tensor, Tensor]
"""Each is (rows, heads, length, width / heads)."""
Cache = Callable[[Tensor, Tensor], KeysValues]
"""Keeps one layer's new keys and values, and returns all of them so far."""


def sinusoids(positions: Tensor, width: int) -> Tensor:
    """(...) -> (..., width)"""
    steps = torch.arange(0, width, 2, device=positions.device)
    angles = positions[..., None] * torch.exp(steps * (-math.log(10_000) / width))
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


def hiding(hidden: Tensor) -> Tensor:
    """What to add to attention scores so that the true places are not seen."""
    return torch.where(hidden, -math.inf, 0.0)


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
    """(rows, heads, length, width / heads) -> (rows, length, width)"""
    if mask is not None and mask.is_floating_point():
        mask = mask.to(queries.dtype)
    if queries.requires_grad and queries.is_cpu:
        # The fused kernel's backward pass is four times slower than this in bfloat16 on a CPU.
        scores = queries @ keys.mT * queries.size(-1) ** -0.5
        mixed = (scores if mask is None else scores + mask).softmax(-1) @ values
    else:
        mixed = functional.scaled_dot_product_attention(queries, keys, values, mask)
    return mixed.transpose(1, 2).flatten(2)


class Projection(nn.Linear):
    """(rows, length, width) -> `parts` tensors of (rows, heads, length, width / heads)"""

    def __init__(self, shape: Shape, parts: int) -> None:
        super().__init__(shape.width, parts * shape.width, bias=False)
        self.layout = (parts, shape.heads, -1)

    def split(self, states: Tensor) -> tuple[Tensor, ...]:
        return self(states).unflatten(-1, self.layout).permute(2, 0, 3, 1, 4).unbind()


class SelfAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.project = Projection(shape, 3)
        self.output = nn.Linear(shape.width, shape.width, bias=False)

    def forward(self, states: Tensor, mask: Tensor | None, cache: Cache | None = None) -> Tensor:
        queries, keys, values = self.project.split(self.norm(states))
        if cache is not None:
            keys, values = cache(keys, values)
        return self.output(attend(queries, keys, values, mask))


class CrossAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.query = Projection(shape, 1)
        self.key_value = Projection(shape, 2)
        self.output = nn.Linear(shape.width, shape.width, bias=False)

    def read(self, memory: Tensor) -> KeysValues:
        keys, values = self.key_value.split(memory)
        return keys.contiguous(), values.contiguous()

    def forward(self, states: Tensor, source: KeysValues, mask: Tensor) -> Tensor:
        (queries,) = self.query.split(self.norm(states))
        return self.output(attend(queries, *source, mask))


def feed_forward(shape: Shape) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(shape.width),
        nn.Linear(shape.width, shape.feed_forward, bias=False),
        nn.ReLU(inplace=True),
        nn.Linear(shape.feed_forward, shape.width, bias=False),
    )


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention = SelfAttention(shape)
        self.feed_forward = feed_forward(shape)
        self.dropout = nn.Dropout(shape.dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = states + self.dropout(self.attention(states, mask))
        return states + self.dropout(self.feed_forward(states))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention = SelfAttention(shape)
        self.cross_attention = CrossAttention(shape)
        self.feed_forward = feed_forward(shape)
        self.dropout = nn.Dropout(shape.dropout)

    def forward(
        self,
        states: Tensor,
        mask: Tensor | None,
        source: KeysValues,
        source_mask: Tensor,
        cache: Cache | None = None,
    ) -> Tensor:
        states = states + self.dropout(self.attention(states, mask, cache))
        states = states + self.dropout(self.cross_attention(states, source, source_mask))
        return states + self.dropout(self.feed_forward(states))

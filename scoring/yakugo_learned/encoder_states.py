"""An encoder's states for many sentences, with no padding.

Sentences of one length are often few, and a matrix product with few rows is slow. So batches of
different lengths share their products: only attention needs to know where a sentence ends.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, scaled_dot_product_attention

CPU_TOKENS, GPU_TOKENS = 768, 16_384
"""In one product. A processor slows down when its results outgrow the cache."""
_LAID_OUT_AS_BERT = ("bert", "roberta", "xlm-roberta", "camembert")

Ids = tuple[int, ...]


class Batch(NamedTuple):
    sentences: list[Ids]
    ids: Tensor
    """[sentence, token]"""


class _OneDnnLinear(nn.Module):
    """Still in float32. On AMD's processors, PyTorch's default of MKL takes twice as long."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weight, self._bias = layer.weight.to_mkldnn(), layer.bias.to_mkldnn()

    def forward(self, states: Tensor) -> Tensor:
        return linear(states.to_mkldnn(), self._weight, self._bias).to_dense()


def speed_up(network: Any) -> None:
    """In place. The network can then neither be trained nor moved."""
    if _can_pack(network) and network.device.type == "cpu" and torch.backends.mkldnn.is_available():
        for name, module in list(network.encoder.named_modules()):
            if type(module) is nn.Linear:
                network.encoder.set_submodule(name, _OneDnnLinear(module))


def states_of(
    network: Any, sentences: Iterable[Ids], layers: Sequence[int]
) -> Iterator[tuple[Batch, Tensor]]:
    """Each distinct sentence once, in batches, as [sentence, layer, token, dimension].

    Layer 0 is the embeddings, and -1 the last.
    """
    most = CPU_TOKENS if network.device.type == "cpu" else GPU_TOKENS
    for pack in _packs(_batches(sentences, most, network.device), most):
        ids = [batch.ids for batch in pack]
        by_batch = _packed(network, ids) if _can_pack(network) else (_own(network, i) for i in ids)
        for batch, states in zip(pack, by_batch, strict=True):
            yield batch, torch.stack([states[layer] for layer in layers], dim=1)


def _can_pack(network: Any) -> bool:
    return network.config.model_type in _LAID_OUT_AS_BERT and not network.config.is_decoder


def _batches(sentences: Iterable[Ids], most: int, device: torch.device) -> Iterator[Batch]:
    by_length = defaultdict(list)
    for sentence in dict.fromkeys(sentences):
        by_length[len(sentence)].append(sentence)
    for length, same in by_length.items():
        size = max(most // length, 1)
        for part in (same[at : at + size] for at in range(0, len(same), size)):
            yield Batch(part, torch.tensor(part, device=device))


def _packs(batches: Iterable[Batch], most: int) -> Iterator[list[Batch]]:
    pack: list[Batch] = []
    for batch in batches:
        if pack and sum(each.ids.numel() for each in (*pack, batch)) > most:
            yield pack
            pack = []
        pack.append(batch)
    if pack:
        yield pack


def _own(network: Any, ids: Tensor) -> Sequence[Tensor]:
    output = network(ids, output_hidden_states=True)
    return [*(output.hidden_states or ())[:-1], output.last_hidden_state]


def _packed(network: Any, pack: Sequence[Tensor]) -> Iterator[Sequence[Tensor]]:
    """For each batch, its states at every layer."""

    def unpacked(tokens: Tensor) -> list[Tensor]:
        parts = tokens.split([ids.numel() for ids in pack])
        return [part.unflatten(0, ids.shape) for part, ids in zip(parts, pack, strict=True)]

    def by_head(tokens: Tensor) -> list[Tensor]:
        """[sentence, head, token, dimension]"""
        heads = tokens.unflatten(1, (network.config.num_attention_heads, -1))
        return [part.transpose(1, 2) for part in unpacked(heads)]

    states = [torch.cat([network.embeddings(ids).flatten(0, 1) for ids in pack])]
    for layer in network.encoder.layer:
        own = layer.attention.self
        parts = (by_head(project(states[-1])) for project in (own.query, own.key, own.value))
        attended = map(scaled_dot_product_attention, *parts)
        context = torch.cat([each.transpose(1, 2).flatten(0, 1).flatten(1) for each in attended])
        mixed = layer.attention.output(context, states[-1])
        states.append(layer.output(layer.intermediate(mixed), mixed))
    return zip(*map(unpacked, states), strict=True)

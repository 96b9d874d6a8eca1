"""An encoder's last states for batches of different lengths, which share its matrix products.

Sentences of one length are often few, and a product with few rows is slow. Only attention needs to
know where a sentence ends.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention

FEWEST_TOKENS = 600
"""In a product, for it to run at full speed."""
_LAID_OUT_AS_BERT = ("bert", "roberta", "xlm-roberta", "camembert")


def transpose_weights(network: Any) -> None:
    """Only in memory, where a processor multiplies by them sooner."""
    for module in network.modules():
        if isinstance(module, torch.nn.Linear):
            module.weight.data = module.weight.T.contiguous().T


def last_states(
    network: Any, batches: Iterable[torch.Tensor]
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Each batch of ids, [sentence, token], with its states, [sentence, token, dimension]."""
    if network.config.model_type not in _LAID_OUT_AS_BERT or network.config.is_decoder:
        yield from ((ids, network(ids).last_hidden_state) for ids in batches)
        return
    pack: list[torch.Tensor] = []
    for ids in batches:
        pack.append(ids)
        if sum(map(torch.numel, pack)) >= FEWEST_TOKENS:
            yield from zip(pack, _packed(network, pack), strict=True)
            pack = []
    if pack:
        yield from zip(pack, _packed(network, pack), strict=True)


def _packed(network: Any, pack: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    def unpacked(tokens: torch.Tensor) -> list[torch.Tensor]:
        parts = tokens.split([ids.numel() for ids in pack])
        return [part.unflatten(0, ids.shape) for part, ids in zip(parts, pack, strict=True)]

    def by_head(tokens: torch.Tensor) -> list[torch.Tensor]:
        """[sentence, head, token, dimension]"""
        heads = tokens.unflatten(1, (network.config.num_attention_heads, -1))
        return [part.transpose(1, 2) for part in unpacked(heads)]

    states = torch.cat([network.embeddings(ids).flatten(0, 1) for ids in pack])
    for layer in network.encoder.layer:
        own = layer.attention.self
        parts = (by_head(linear(states)) for linear in (own.query, own.key, own.value))
        attended = map(scaled_dot_product_attention, *parts)
        context = torch.cat([each.transpose(1, 2).flatten(0, 1).flatten(1) for each in attended])
        states = layer.attention.output(context, states)
        states = layer.output(layer.intermediate(states), states)
    return unpacked(states)

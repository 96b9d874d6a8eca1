"""Hugging Face decoders, one step at a time.

Their own caches hold a copy of the source's keys and values for each hypothesis, and are copied
whole at every step. For the families that translate, we call their layers' parts ourselves instead.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from yakugo_baselines.adapters.beam_cache import FEWEST_COLUMNS, BeamCache, keep_rows
from yakugo_baselines.model.layers import hiding


def _encode(encoder: Any, source: Tensor, mask: Tensor) -> Tensor:
    """A CPU reads the sentences of each length apart, so padding costs and changes nothing."""
    if not source.is_cpu:
        return encoder(input_ids=source, attention_mask=mask)[0]
    lengths = mask.sum(1)
    states = torch.zeros(*source.shape, encoder.config.hidden_size)
    for length in lengths.unique().tolist():
        rows = lengths == length
        states[rows, :length] = encoder(input_ids=source[rows, :length])[0]
    return states


class HubDecoder(ABC):
    def __init__(self, model: Any, source: Tensor, mask: Tensor, opening: Sequence[int]) -> None:
        self._model = model
        self._opening = opening
        self._mask = mask  # [sentences, source length]
        self._source = _encode(model.get_encoder(), source, mask)

    def _normalise(self, logits: Tensor) -> Tensor:
        log_probs = torch.log_softmax(logits, -1, out=logits)
        config = self._model.config
        if config.pad_token_id not in (None, config.eos_token_id):
            log_probs[..., config.pad_token_id] = -math.inf
        return log_probs

    @abstractmethod
    def first(self) -> Tensor: ...

    @abstractmethod
    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor: ...


class AnyDecoder(HubDecoder):
    """Any other family, through the model's own forward pass and cache."""

    _cache: Any = None
    _width = 1

    def first(self) -> Tensor:
        for token in self._opening:
            logits = self._step(torch.full_like(self._mask[:, :1], token))
        return self._normalise(logits)

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        self._select(origins, kept)
        return self._normalise(self._step(tokens))

    def _step(self, tokens: Tensor) -> Tensor:
        self._width = tokens.size(1)
        output = self._model(
            encoder_outputs=(self._source.repeat_interleave(self._width, 0),),
            attention_mask=self._mask.repeat_interleave(self._width, 0),
            decoder_input_ids=tokens.reshape(-1, 1),
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        return output.logits.view(*tokens.shape, -1)

    def _select(self, origins: Tensor, kept: Tensor | None) -> None:
        if kept is None:
            kept = torch.arange(len(origins), device=origins.device)
        self._source, self._mask = self._source[kept], self._mask[kept]
        self._cache.reorder_cache((origins + self._width * kept[:, None]).flatten())


class SharingDecoder(HubDecoder):
    """A sentence's hypotheses attend as one sequence, so they share its keys and values."""

    _heads: int
    _scale: float | None = None

    def __init__(self, model: Any, source: Tensor, mask: Tensor, opening: Sequence[int]) -> None:
        more = (0, max(0, FEWEST_COLUMNS - source.size(1)))
        super().__init__(model, functional.pad(source, more), functional.pad(mask, more), opening)
        self._decoder = model.get_decoder()
        self._cache = BeamCache(len(source), source.device)
        self._memory = [hiding(self._mask[:, None, None] == 0)]  # Then each layer's keys, values.
        self._places = torch.arange(len(source), device=source.device)
        self._taken = torch.ones_like(source[:, :1], dtype=torch.bool)  # [sentences, hypotheses]
        self._log_probs = self._source.new_empty(0)

    def first(self) -> Tensor:
        for token in self._opening:
            logits = self._step(torch.full_like(self._places, token))
        return self._normalise(logits)[:, None]

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        """Only attention sees the beam's empty places: the other layers take the rest as rows."""
        self._cache.select(origins, kept)
        if kept is not None:
            self._memory = keep_rows(self._memory, kept)
        self._taken = tokens != self._model.config.eos_token_id
        taken = self._taken.flatten()
        self._places, self._rows = taken.nonzero()[:, 0], (taken.cumsum(0) - 1).clamp(min=0)
        log_probs = self._normalise(self._step(tokens[self._taken]))
        return self._spread(log_probs, self._log_probs.resize_(0))  # Fresh memory would be slow.

    @abstractmethod
    def _step(self, tokens: Tensor) -> Tensor:
        """[rows] -> logits [rows, tokens]"""

    def _spread(self, rows: Tensor, into: Tensor | None = None) -> Tensor:
        """[rows, size] -> [sentences, hypotheses, size]. An empty place copies a neighbour."""
        if len(rows) < self._taken.numel():
            rows = torch.index_select(rows, 0, self._rows, out=into)
        return rows.unflatten(0, self._taken.shape)

    def _attend_to_self(self, layer: int, states: Tensor, mask: Tensor, part: Any) -> Tensor:
        if hasattr(part, "joined"):
            projected = part.joined(states)
        else:
            projected = torch.cat([project(states) for project in _projections(part)], -1)
        queries, keys, values = map(self._split, self._spread(projected).chunk(3, -1))
        return self._attend(queries, *self._cache.extend(layer, keys, values), mask)

    def _attend_to_source(self, layer: int, states: Tensor, part: Any) -> Tensor:
        query, key, value = _projections(part)
        if len(self._memory) == 1 + 2 * layer:
            keys, values = self._split(key(self._source)), self._split(value(self._source))
            # A processor multiplies sooner by keys that lie transposed in memory.
            keys = keys.mT.contiguous().mT if keys.is_cpu else keys.contiguous()
            self._memory += [keys, values.contiguous()]
        keys, values = self._memory[1 + 2 * layer : 3 + 2 * layer]
        return self._attend(self._split(self._spread(query(states))), keys, values, self._memory[0])

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self._heads, -1)).transpose(1, 2)

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        if queries.is_cpu:
            # The fused kernel's sums vary with the padding, and rounding to int8 magnifies that.
            scores = torch.add(mask, queries @ keys.mT, alpha=self._scale or keys.size(-1) ** -0.5)
            mixed = scores.softmax(-1) @ values
        else:
            mixed = functional.scaled_dot_product_attention(
                queries, keys, values, mask, scale=self._scale
            )
        return mixed.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, self._places)


class T5Decoder(SharingDecoder):
    _scale = 1.0

    def _step(self, tokens: Tensor) -> Tensor:
        config, cache = self._model.config, self._cache
        self._heads = config.num_heads
        position, ancestors = cache.steps, cache.open_step(self._taken)
        relative = self._decoder.block[0].layer[0].SelfAttention
        biases = relative.compute_bias(1, position + 1, past_seen_tokens=position)[0, :, 0]
        bias = biases[:, cache.positions].transpose(0, 1)[:, :, None].where(ancestors, -math.inf)
        states = self._decoder.embed_tokens(tokens)
        for index, block in enumerate(self._decoder.block):
            own, source, feed_forward = block.layer
            part, normed = own.SelfAttention, own.layer_norm(states)
            states += part.o(self._attend_to_self(index, normed, bias, part))
            part, normed = source.EncDecAttention, source.layer_norm(states)
            states += part.o(self._attend_to_source(index, normed, part))
            states = feed_forward(states)
        states = self._decoder.final_layer_norm(states)
        if config.model_type == "t5" and getattr(
            config, "scale_decoder_outputs", config.tie_word_embeddings
        ):
            states *= config.d_model**-0.5
        return self._model.lm_head(states)


class BartDecoder(SharingDecoder):
    """Marian, M2M100 and mBART, which differ in their embeddings and in where they normalise."""

    def _step(self, tokens: Tensor) -> Tensor:
        decoder, config = self._decoder, self._model.config
        self._heads = config.decoder_attention_heads
        states, mask = self._embed(tokens), hiding(~self._cache.open_step(self._taken))
        norms_first = config.model_type != "marian"

        def enter(norm: nn.Module) -> Tensor:
            return norm(states) if norms_first else states

        def leave(norm: nn.Module, change: Tensor) -> Tensor:
            return states + change if norms_first else norm(states + change)

        for index, layer in enumerate(decoder.layers):
            part, norm = layer.self_attn, layer.self_attn_layer_norm
            mixed = self._attend_to_self(index, enter(norm), mask, part)
            states = leave(norm, part.out_proj(mixed))
            part, norm = layer.encoder_attn, layer.encoder_attn_layer_norm
            mixed = self._attend_to_source(index, enter(norm), part)
            states = leave(norm, part.out_proj(mixed))
            norm = layer.final_layer_norm
            states = leave(norm, layer.fc2(layer.activation_fn(layer.fc1(enter(norm)))))
        if norms_first:
            states = decoder.layer_norm(states)
        return self._model.lm_head(states).add_(getattr(self._model, "final_logits_bias", 0))

    def _embed(self, tokens: Tensor) -> Tensor:
        decoder, config = self._decoder, self._model.config
        states = decoder.embed_tokens(tokens)
        # Long terms can take an output beyond the last position, which then serves for the rest.
        position = min(self._cache.steps, config.max_position_embeddings - 1)
        places = decoder.embed_positions
        if config.model_type == "marian":
            return states * decoder.embed_scale + places.weight[position]
        if config.model_type == "m2m_100":
            return states + places.weights[position + config.pad_token_id + 1]
        return decoder.layernorm_embedding(states + places.weight[position + places.offset])


def _projections(attention: Any) -> list[Any]:
    return [getattr(attention, name) for name in _names(attention)]


def _names(attention: Any) -> Sequence[str]:
    return ("q", "k", "v") if hasattr(attention, "q") else ("q_proj", "k_proj", "v_proj")


def join_projections(model: Any) -> None:
    """One product for a decoder's queries, keys and values. Only a `SharingDecoder` can run it."""
    for name, part in list(model.get_decoder().named_modules()):
        if name.endswith(("SelfAttention", "self_attn")):
            apart = _projections(part)
            part.joined = nn.Linear(1, 1, bias=False)
            part.joined.weight = nn.Parameter(torch.cat([each.weight for each in apart]), False)
            if apart[0].bias is not None:
                part.joined.bias = nn.Parameter(torch.cat([each.bias for each in apart]), False)
            for each in _names(part):
                delattr(part, each)


def decoder_class(model: Any) -> type[HubDecoder]:
    if model.config.model_type in ("t5", "mt5"):
        return T5Decoder
    if model.config.model_type in ("marian", "m2m_100", "mbart"):
        return BartDecoder
    return AnyDecoder

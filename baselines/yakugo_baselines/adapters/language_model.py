"""A Hugging Face decoder-only model, which reads a prompt in its own chat template."""

import math
from collections.abc import Sequence
from threading import Lock
from typing import Any

import torch
from torch import Tensor

from yakugo.languages import is_unspaced, language_name
from yakugo.messages import InputError, naming
from yakugo_baselines.adapters.beam_cache import BeamCache
from yakugo_baselines.adapters.hub_tokens import read_pieces, read_spelling
from yakugo_baselines.model.inputs import pad
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System

_ATTENDING = {"full_attention", "sliding_attention"}


class LanguageModelAdapter:
    reads: Sequence[str] = ("prompt",)
    longest_source: int | None = None
    longest_output: int | None = None
    prunes = False

    def __init__(self, model: Pretrained, languages: tuple[str, str]) -> None:
        self.name, self.cache_bytes = model.name, model.cache_bytes
        self._tokenizer, self._network, self._lock = model.tokenizer, model.network, Lock()
        config = model.network.config.get_text_config()
        with naming(model.name):
            if not model.tokenizer.chat_template:
                raise InputError("This model has no chat template. Use its instruction-tuned form.")
            if not _ATTENDING.issuperset(getattr(config, "layer_types", None) or ()):
                raise InputError("The search cannot run this kind of model. Put it on a server.")
            self.spelling = read_spelling(model.tokenizer, model.network)
        # Within its window, a layer that slides is like any other.
        limits = (
            getattr(config, name, None) for name in ("max_position_embeddings", "sliding_window")
        )
        self._positions = min(filter(None, limits), default=math.inf)
        # An answer that has begun with this label has no preamble.
        self._label = language_name(languages[1]) + (": " if is_unspaced(languages[1]) else ":")
        self._ends = _LineEnds(model, self.spelling.end)

    def lengths(self, sentence: Sentence) -> tuple[int, int]:
        if not sentence.source:
            return 0, 0
        # A translation often takes twice the tokens: these vocabularies favour English.
        own = 3 * len(self._tokenizer.encode(sentence.source, add_special_tokens=False)) // 2
        read = len(self._prompt(sentence))
        if read + own > self._positions:
            raise InputError(
                "{model} reads {count} tokens at most, which is too few for “{source}…”.",
                model=self.name,
                count=self._positions,
                source=sentence.source[:40],
            )
        return own, read

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        return _Continuations(self._network, list(map(self._prompt, sentences)), self._ends)

    def _prompt(self, sentence: Sentence) -> list[int]:
        with self._lock:
            text = self._tokenizer.apply_chat_template(
                list(sentence.chat),
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
            return self._tokenizer.encode(text + self._label, add_special_tokens=False)


class _LineEnds:
    """An output is one line: a line break ends it, as any of the model's end tokens does."""

    def __init__(self, model: Pretrained, end: int) -> None:
        pieces = read_pieces(model.tokenizer, model.network)
        tokens = {piece: token for token, piece in enumerate(pieces)} | {b"": end}
        stops = torch.tensor(model.network.generation_config.eos_token_id or end).flatten().tolist()
        # A token such as ".\n" counts for what comes before its break.
        heirs = dict.fromkeys(stops, end) | {
            token: tokens.get(piece.partition(b"\n")[0].rstrip(), end)
            for token, piece in enumerate(pieces)
            if b"\n" in piece
        }
        barred = {*heirs, *(token for token, piece in enumerate(pieces) if not piece)} - {end}
        heirs.pop(end, None)
        device = model.network.device
        self._givers, self._barred = (
            torch.tensor(list(each), dtype=torch.long, device=device) for each in (heirs, barred)
        )
        self._heirs, self._places = self._givers.new_tensor([*heirs.values()]).unique(
            return_inverse=True
        )

    def __call__(self, log_probs: Tensor) -> Tensor:
        shares = log_probs[..., self._heirs].double().exp()
        shares.index_add_(-1, self._places, log_probs[..., self._givers].double().exp())
        log_probs[..., self._heirs] = shares.log().float()
        return log_probs.index_fill_(-1, self._barred, -math.inf)


class _Continuations:
    """A sentence's hypotheses attend as one sequence, after one copy of its prompt.

    To the model's layers, this is their cache.
    """

    def __init__(self, network: Any, prompts: list[list[int]], ends: _LineEnds) -> None:
        self._network, self._prompts, self._ends = network, prompts, ends
        self._cache = BeamCache(len(prompts), network.device)
        self._read: list[tuple[Tensor, Tensor]] | None = None

    def first(self) -> Tensor:
        """What all prompts begin with is read once. Then the rest of each, but its last token."""
        device, prompts = self._network.device, self._prompts
        columns = zip(*(prompt[:-2] for prompt in prompts), strict=False)
        common = next((i for i, column in enumerate(columns) if len(set(column)) > 1), 0)
        self._read = []
        if common:
            self._read_prompts(torch.tensor([prompts[0][:common]], device=device), 0)
        self._read_prompts(pad((prompt[common:-1] for prompt in prompts), device), common)
        self._lengths = torch.tensor([[len(prompt) - 1] for prompt in prompts], device=device)
        self._cache.begin_with(self._read, self._lengths)
        self._read = None
        return self._step(torch.tensor([prompt[-1:] for prompt in prompts], device=device))

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        self._cache.select(origins, kept)
        if kept is not None:
            self._lengths = self._lengths[kept]
        return self._step(tokens)

    def update(self, keys: Tensor, values: Tensor, layer: int, **_: Any) -> tuple[Tensor, Tensor]:
        if self._read is None:
            return self._cache.extend(layer, keys, values)
        if layer < len(self._read):
            keys, values = (
                torch.cat([common.expand(len(own), -1, -1, -1), own], 2)
                for common, own in zip(self._read[layer], (keys, values), strict=True)
            )
        self._read[layer : layer + 1] = [(keys, values)]
        return keys, values

    def _read_prompts(self, tokens: Tensor, start: int) -> None:
        places = torch.arange(start + tokens.size(1), device=tokens.device)
        seen = places <= places[start:, None]
        self._run(self._network.base_model, tokens, places[None, start:], seen[None, None])

    def _step(self, tokens: Tensor) -> Tensor:
        positions = (self._lengths + self._cache.steps).expand_as(tokens)
        logits = self._run(self._network, tokens, positions, self._cache.open_step()).logits
        return self._ends(torch.log_softmax(logits, -1, out=logits))

    def _run(self, network: Any, tokens: Tensor, positions: Tensor, seen: Tensor) -> Any:
        return network(
            input_ids=tokens,
            position_ids=positions,
            attention_mask=torch.where(seen, 0.0, -math.inf),
            cache=self,
            use_cache=True,
        )

"""Any Hugging Face encoder-decoder, by name or folder. A model's own code is never run."""

import warnings
from collections.abc import Sequence
from typing import Any

import torch

from yakugo.messages import InputError, naming
from yakugo_baselines.adapters.hub_decoders import AnyDecoder, decoder_class
from yakugo_baselines.adapters.hub_tokens import read_spelling, set_languages
from yakugo_baselines.adapters.packing import pack_linear_layers
from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import SYSTEMS, System


class HubAdapter:
    def __init__(
        self, name: str, languages: tuple[str, str], prefix: str | None, device: torch.device
    ) -> None:
        self.name = name
        with naming(name):
            self._tokenizer, self._model = _load(name)
            self._prefix = _choose_prefix(self._model.config, languages, prefix)
            self._opening = set_languages(self._tokenizer, self._model, languages)
            self.spelling = read_spelling(self._tokenizer, self._model)
        self._model.to(device)
        self._decoder = decoder_class(self._model)
        # An unknown family may read its layers' weights itself.
        if device.type == "cpu" and self._decoder is not AnyDecoder:
            pack_linear_layers(self._model)
        positions = getattr(self._model.config, "max_position_embeddings", None)
        self.longest_source: int | None = positions
        self.longest_output: int | None = None
        if positions and self._decoder is AnyDecoder:
            self.longest_output = positions - len(self._opening)

    def check(self, system: System) -> None:
        if system.needs_own_model:
            raise InputError(
                "{system} needs a model from `yakugo train`. {model} can run {systems}.",
                system=system.name,
                model=self.name,
                systems=", ".join(one.name for one in SYSTEMS.values() if not one.needs_own_model),
            )

    def source_lengths(self, sources: Sequence[str]) -> list[int]:
        texts = [self._prefix + source for source in sources]
        return [len(ids) for ids in self._tokenizer(texts, verbose=False).input_ids]

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        batch = self._tokenizer(
            [self._prefix + sentence.source for sentence in sentences],
            padding=True,
            padding_side="right",
            truncation=self.longest_source is not None,
            max_length=self.longest_source,
            return_tensors="pt",
            verbose=False,
        ).to(self._model.device)
        return self._decoder(self._model, batch.input_ids, batch.attention_mask, self._opening)


def _load(name: str) -> tuple[Any, Any]:
    try:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
    except ImportError:
        raise InputError(
            "This model needs transformers. Install it: pip install 'yakugo[baselines]'."
        ) from None
    try:
        model = AutoModelForSeq2SeqLM.from_pretrained(
            name, trust_remote_code=False, dtype=torch.float32
        )
        with warnings.catch_warnings(action="ignore"):  # Marian asks for a package it never uses.
            return AutoTokenizer.from_pretrained(name, trust_remote_code=False), model
    except Exception as error:  # The hub, the configuration and the weights each raise their own.
        raise InputError(
            "This is neither a folder from `yakugo train` nor a Hugging Face encoder-decoder "
            "that loads without its own code. The cause: {cause}",
            cause=str(error).strip().partition("\n")[0],
        ) from error


def _choose_prefix(config: Any, languages: tuple[str, str], prefix: str | None) -> str:
    """The user's prefix, or the one that a T5 model names for this pair."""
    if prefix is not None:
        return f"{prefix.strip()} ".lstrip()
    tasks = getattr(config, "task_specific_params", None) or {}
    prefixes = {
        task.removeprefix("translation_").replace("_to_", "-"): settings["prefix"]
        for task, settings in tasks.items()
        if task.startswith("translation_") and "prefix" in settings
    }
    pair = "-".join(languages)
    if prefixes and pair not in prefixes:
        raise InputError(
            "This model names prefixes for {known} only. If it translates {pair}, "
            "give its prefix, which may be empty.",
            known=", ".join(prefixes),
            pair=pair,
        )
    return prefixes.get(pair, "")

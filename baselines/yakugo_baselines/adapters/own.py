"""Our own Transformer, which can read terms."""

import math
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor

from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo_baselines.adapters.beam_cache import BeamCache
from yakugo_baselines.catalog import is_pair
from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.inputs import EncoderBatch, Mode, collate, encoder_input
from yakugo_baselines.model.transformer import Transformer
from yakugo_baselines.model.vocabulary import END, UNKNOWN, spaced
from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System


class OwnAdapter:
    longest_source: int | None = None
    longest_output: int | None = None
    prunes = False

    def __init__(self, name: str, model: Model, languages: tuple[str, str], inline: Mode) -> None:
        if model.config.kind != "translator":
            raise InputError("{model} is a post-editor. Name the folder above it.", model=name)
        if not any(is_pair(language_pair(known), languages) for known in model.config.pairs):
            raise InputError(
                "{model} translates {known}, not {pair}. Choose a model for that pair.",
                model=name,
                known=", ".join(model.config.pairs),
                pair="-".join(languages),
            )
        self.name = name
        pieces = model.vocabulary.piece_bytes
        self.spelling = Spelling(pieces, END, UNKNOWN, model.vocabulary.encode)
        self._model = model
        self._languages = languages
        self._modes = {"source": Mode.plain, "terms": Mode.leca, "pairs": inline}
        silent = [token for token, piece in enumerate(pieces) if not piece and token != END]
        self._barred = torch.tensor(silent, device=model.network.device)
        inline_pairs = ["pairs"] * model.config.reads_inline_terms
        self.reads: Sequence[str] = ["source", "terms", *inline_pairs]
        self.cache_bytes = 2 * 4 * model.config.shape.width * model.config.shape.decoder_layers

    def lengths(self, sentence: Sentence) -> tuple[int, int]:
        count = len(self._model.vocabulary.encode(spaced(sentence.source, self._languages[0]))) + 1
        return count, count

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        vocabulary, network = self._model.vocabulary, self._model.network
        mode = self._modes[system.reads]
        inputs = [
            encoder_input(vocabulary, one.source, self._languages, mode, one.terms, one.pairs)
            for one in sentences
        ]
        opening = vocabulary.start(self._languages[1])
        return _OwnDecoder(network, collate(inputs, network.device), opening, self._barred)


class _OwnDecoder:
    def __init__(
        self, network: Transformer, batch: EncoderBatch, opening: int, barred: Tensor
    ) -> None:
        self._network = network
        self._opening = torch.full_like(batch.pieces[:, :1], opening)
        self._barred = barred
        self._memory = network.encode(batch)
        self._cache = BeamCache(len(batch.pieces), network.device)

    def first(self) -> Tensor:
        return self._step(self._opening)

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        self._cache.select(origins, kept)
        if kept is not None:
            self._memory = self._memory.select(kept)
        return self._step(tokens)

    def _step(self, tokens: Tensor) -> Tensor:
        position, ancestors = self._cache.steps, self._cache.open_step()
        layers = [partial(self._cache.extend, index) for index in range(len(self._memory.layers))]
        log_probs = self._network.step(tokens, position, self._memory, layers, ancestors)
        return log_probs.index_fill_(-1, self._barred, -math.inf)

"""One run of `yakugo train`: read the files, then start a model or go on with one."""

import hashlib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import torch

from yakugo.formats.files import read_bytes
from yakugo.formats.term_files import read_terms
from yakugo.languages import language_pair
from yakugo.messages import InputError
from yakugo.parallel_text import read_parallel
from yakugo.termlists.glossary import read_glossary
from yakugo.terms import renderings
from yakugo_baselines.adapters.hub_inputs import HubInputs
from yakugo_baselines.model import folder
from yakugo_baselines.model.config import Config
from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.pretrained import Pretrained, load_pretrained
from yakugo_baselines.model.vocabulary import Vocabulary, spaced
from yakugo_baselines.training import card
from yakugo_baselines.training.checkpoint import Checkpoint
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.imitation import Imitation
from yakugo_baselines.training.pairs import Pairs
from yakugo_baselines.training.post_edits import edits_digest, instructive, read_post_edits
from yakugo_baselines.training.presets import TUNING, find_preset
from yakugo_baselines.training.trainer import Budget, Objective, Tally, Trainer
from yakugo_baselines.training.translation import Translation
from yakugo_baselines.training.tuning import Tuning
from yakugo_baselines.training.validation import Validation, dev_sets
from yakugo_learned.devices import choose_device, describe_device
from yakugo_learned.writing import replacing

_HELD_OUT = 500
_PAIRS_PER_PIECE = 5
"""The vocabulary is learned from a sample of this many sentence pairs for each of its pieces."""


@dataclass(frozen=True)
class Options:
    """See `yakugo train --help`."""

    corpus: Sequence[Path]
    pair: str
    out: Path
    both_ways: bool = False
    glossary: Path | None = None
    dev: Sequence[Path] = ()
    dev_terms: Path | None = None
    editor: bool = False
    post_edits: Sequence[Path] = ()
    base: str | None = None
    prefix: str | None = None
    preset: str | None = None
    credit: str = ""
    seed: int = 1
    device: str | None = None
    encoding: str = "utf-8"


class Job:
    def __init__(self, options: Options) -> None:
        self.options, self.languages = options, language_pair(options.pair)
        self.device = choose_device(options.device)
        usual = "cpu" if self.device.type == "cpu" else "small"
        self.preset = TUNING if options.base else find_preset(options.preset or usual)
        self.folder = options.out / folder.EDITOR if options.editor else options.out
        drafter = self._drafter() if options.editor else None
        base = self._base(options.base) if options.base else None
        files = options.post_edits
        self.post_edits = read_post_edits(files, self.languages, options.encoding) if files else []
        pairs, dev, dev_terms = self._read()
        self.corpus = pairs.corpus

        settings = self._settings(dev.corpus)
        checkpoint = Checkpoint.find(self.folder, settings) or Checkpoint(
            settings, (drafter.vocabulary if drafter else self._learn_vocabulary()).serialised
        )
        torch.manual_seed(options.seed)
        vocabulary = Vocabulary(checkpoint.vocabulary)
        self.validation = Validation(dev_sets(dev, vocabulary, dev_terms), drafter)
        objective: Objective
        if base:
            inputs = HubInputs(base, self.languages, base.tuning["prefix"])
            objective = Tuning(
                base, pairs, self.preset, inputs, vocabulary, deepcopy(base.network).eval()
            )
        elif drafter:
            preset = self.preset.for_editor()
            self.post_edits = instructive(self.post_edits, dev.corpus, vocabulary, preset.longest)
            objective = Imitation(self._build(vocabulary, drafter), pairs, preset, self.post_edits)
        else:
            objective = Translation(self._build(vocabulary, None), pairs, self.preset)
        self.model = objective.model
        self.trainer = Trainer(objective, checkpoint, self.folder, options.seed)

    def run(self, budget: Budget) -> Iterator[Tally]:
        """Train, reporting after each step. The folder keeps the model that validated best."""
        return self.trainer.run(budget, lambda: self.validation(self.model), self._keep)

    def _keep(self) -> None:
        names = [path.name for path in (*self.options.corpus, *self.options.post_edits)]
        device = describe_device(self.device)
        progress, credit = self.trainer.progress, self.options.credit
        text = card.model_card(self.model, progress, names, len(self.corpus), device, credit)
        if isinstance(self.model, Pretrained):
            self.model.save(self.folder)
        else:
            folder.save(self.model, self.folder)
        with replacing(self.folder / card.NAME) as file:
            file.write(text.encode())

    def _directions(self) -> tuple[str, ...]:
        both = ("-".join(self.languages), "-".join(self.languages[::-1]))
        return both if self.options.both_ways else both[:1]

    def _drafter(self) -> Model:
        drafter = folder.load(self.options.out, self.device)
        if set(drafter.config.pairs) != set(self._directions()):
            raise InputError(
                "{model} translates {known}. Train its post-editor with the same --pair and "
                "--both-ways.",
                model=str(self.options.out),
                known=", ".join(drafter.config.pairs),
            )
        return drafter

    def _base(self, name: str) -> Pretrained:
        base = load_pretrained(name)
        if not base.network.config.is_encoder_decoder:
            raise InputError(
                "{model} is not an encoder-decoder, so it cannot be tuned.", model=name
            )
        prefix = HubInputs(base, self.languages, self.options.prefix).prefix
        base.network.config.yakugo = {"pair": "-".join(self.languages), "prefix": prefix}
        base.network.to(self.device)
        return base

    def _read(self) -> tuple[Pairs, Pairs, list[list[str]] | None]:
        """The small files come first, so that a mistake in one shows at once."""
        options, languages, encoding = self.options, self.languages, self.options.encoding
        glossary = (
            read_glossary(options.glossary, languages, encoding) if options.glossary else None
        )
        dev = dev_terms = None
        if options.dev:
            dev = Corpus(read_parallel(options.dev, languages, encoding), languages)
        if options.dev_terms:
            if dev is None:
                raise InputError("--dev-terms needs its sentences. Name them with --dev.")
            dev_terms, _ = read_terms(options.dev_terms, languages[1], len(dev), encoding)
            dev_terms = [[renderings(term)[0] for term in terms] for terms in dev_terms]
        if options.corpus:
            corpus = Corpus(read_parallel(options.corpus, languages, encoding), languages)
        else:
            corpus = Corpus(
                {each.source: each.edited for each in self.post_edits}.items(), languages
            )
        dev = dev or corpus.hold_out(min(_HELD_OUT, 1 + len(corpus) // 20))
        both_ways = options.both_ways
        return Pairs(corpus, glossary, both_ways), Pairs(dev, glossary, both_ways), dev_terms

    def _settings(self, dev: Corpus) -> dict[str, Any]:
        def digest(path: Path | None) -> str | None:
            return hashlib.sha256(read_bytes(path)).hexdigest() if path else None

        return {
            "--pair": self.languages,
            "--both-ways": self.options.both_ways,
            "--from": self.options.base,
            "--prefix": self.options.prefix,
            "--preset": self.preset.name,
            "--seed": self.options.seed,
            "CORPUS": self.corpus.digest(),
            "--post-edits": edits_digest(self.post_edits),
            "--glossary": digest(self.options.glossary),
            "--dev": dev.digest(),
            "--dev-terms": digest(self.options.dev_terms),
        }

    def _learn_vocabulary(self) -> Vocabulary:
        corpus, size = self.corpus, self.preset.vocabulary_size
        count = min(len(corpus), _PAIRS_PER_PIECE * size)
        sample = (corpus[i] for i in Random(self.options.seed).sample(range(len(corpus)), count))
        sentences = [text for pair in sample for text in map(spaced, pair, self.languages)]
        return Vocabulary.learn(sentences, self.languages, size)

    def _build(self, vocabulary: Vocabulary, drafter: Model | None) -> Model:
        if drafter:
            model = folder.build(replace(drafter.config, kind="editor"), vocabulary)
            model.network.load_state_dict(drafter.network.state_dict(), strict=False)
        else:
            inline = self.options.glossary is not None
            model = folder.build(Config(self.preset.shape, self._directions(), inline), vocabulary)
        model.network.to(self.device)
        return model

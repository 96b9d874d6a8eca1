"""Writing drafts with models on this machine, by the one search."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

import torch

from yakugo.messages import Message, Progress, examples
from yakugo.terms import TermRule
from yakugo_baselines.adapters.loading import ModelSource, load_models
from yakugo_baselines.devices import choose_device, describe_device, device_warnings
from yakugo_baselines.editing import repair
from yakugo_baselines.engine import Drafts, Settings
from yakugo_baselines.finishing import restore_case
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.prompts import without_added_quotes
from yakugo_baselines.search.banks import SEEN_TERMS, UNSEEN_TERMS
from yakugo_baselines.search.batching import Footprint, Size, in_batches, output_limit
from yakugo_baselines.search.beam import BeamSearch
from yakugo_baselines.search.tracker import TermCompiler
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import SYSTEMS, systems_that_read


class Searcher:
    def __init__(
        self,
        sources: Sequence[ModelSource],
        languages: tuple[str, str],
        prefix: str | None,
        inline: str,
        device: str | torch.device | None,
        exact: bool,
    ) -> None:
        first = sources[0]
        device = device if isinstance(first, str | PathLike) else first.network.device
        self._device, self._warnings = choose_device(device), device_warnings(device)
        self._languages = languages
        mode = Mode(f"inline-{inline}")
        self._model = load_models(sources, languages, prefix, mode, self._device, exact)
        paths = (Path(one, folder.EDITOR) for one in sources if isinstance(one, str | PathLike))
        self._editors = list(filter(folder.is_model_folder, paths))
        self._compilers: dict[TermRule, TermCompiler] = {}
        self.name, self.device = self._model.name, describe_device(self._device)
        self.systems: Sequence[str] = systems_that_read(
            *self._model.reads, has_editor=bool(self._editors)
        )

    def write(self, sentences: list[Sentence], settings: Settings, progress: Progress) -> Drafts:
        lengths = [self._model.lengths(one) for one in sentences]
        found = self._search(sentences, lengths, settings, progress)
        outputs = [found[index][0] if index in found else "" for index in range(len(sentences))]
        sources, terms = [one.source for one in sentences], [one.terms for one in sentences]
        if settings.system.repair == "edit":
            outputs = repair(self._editor, sources, outputs, terms, self._languages, settings.rule)
        if settings.system.reads == "prompt":
            outputs = list(map(without_added_quotes, outputs, sources))
        drafts = Drafts(outputs, list(self._warnings))
        longest = self._model.longest_source
        if longest and (cut := [i for i, (_, read) in enumerate(lengths) if read > longest]):
            drafts.warnings.append(
                Message(
                    "The model read only the first {count} tokens of these lines: {lines}.",
                    count=longest,
                    lines=examples(cut, len(cut)),
                )
            )
        return drafts

    def sureness(self, sentences: list[Sentence]) -> list[float]:
        """Without terms, since forcing them makes any model unsure."""
        if "plain" not in self.systems:
            return []
        greedy = Settings(SYSTEMS["plain"], 1, TermRule(self._languages[1]))
        lengths = list(map(self._model.lengths, sentences))
        found = self._search(sentences, lengths, greedy, lambda done, total: None)
        return [mean for _, mean in found.values()]

    def _search(
        self,
        sentences: list[Sentence],
        lengths: list[tuple[int, int]],
        settings: Settings,
        progress: Progress,
    ) -> dict[int, tuple[str, float]]:
        """By index, each output and its mean log-probability for a token."""
        model, system, beam, rule = self._model, settings.system, settings.beam, settings.rule
        hard, grid = system.search != "plain", system.search == "grid"
        compiler = self._compilers.setdefault(
            rule, TermCompiler(model.spelling, rule, self._device)
        )
        pace = SEEN_TERMS if system.reads in ("terms", "pairs") else UNSEEN_TERMS
        listed = [one.terms if hard else () for one in sentences]
        terms = list(map(compiler.compile, listed))
        needs = [sum(term.length for term in compiled) for compiled in terms]
        sizes = {
            index: Size(beam * (1 + needs[index] * grid), *lengths[index])
            for index, one in enumerate(sentences)
            if one.source
        }

        @torch.inference_mode()
        def search(batch: list[int]) -> dict[int, tuple[str, float]]:
            decoder = model.start([sentences[index] for index in batch], system)
            limits = [output_limit(lengths[i][0], needs[i], model.longest_output) for i in batch]
            tracker = compiler.tracker([terms[index] for index in batch])
            search = BeamSearch(
                model.spelling,
                torch.tensor(limits, device=self._device),
                beam,
                tracker,
                grid,
                pace,
                model.prunes,
            )
            texts = map(model.spelling.text, search.run(decoder))
            return {
                index: (restore_case(text, listed[index], rule), mean)
                for index, text, mean in zip(batch, texts, search.means.tolist(), strict=True)
            }

        found: dict[int, tuple[str, float]] = {}

        def collect(more: dict[int, tuple[str, float]]) -> None:
            found.update(more)
            progress(len(sentences) - len(sizes) + len(found), len(sentences))

        collect({})
        footprint = Footprint(model.spelling.size, model.cache_bytes)
        in_batches(search, collect, sizes, footprint, self._device)
        return found

    @cached_property
    def _editor(self) -> folder.Model:
        return folder.load(self._editors[0], self._device)

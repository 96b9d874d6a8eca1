"""Translate a test set with any of the reference systems."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Literal

import torch

from yakugo.formats.term_files import TermPair
from yakugo.languages import language_pair
from yakugo.messages import InputError, Message, Progress
from yakugo.terms import TermRule
from yakugo_baselines.adapters.loading import (
    ModelSource,
    choose_device,
    describe_device,
    load_models,
)
from yakugo_baselines.editing import repair
from yakugo_baselines.finishing import append_missing, restore_case
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.search.banks import SEEN_TERMS, UNSEEN_TERMS
from yakugo_baselines.search.batching import Size, batches, output_limit
from yakugo_baselines.search.beam import BeamSearch
from yakugo_baselines.search.tracker import TermCompiler
from yakugo_baselines.sentences import Sentence, collect_sentences
from yakugo_baselines.systems import DEFAULT_BEAM, LARGEST_BEAM, System, find_system

"""Told how many sentences are done, and how many there are. It may raise to cancel."""


@dataclass(frozen=True)
class Translation:
    outputs: list[str]
    unmet: dict[int, list[str]]
    """The terms that each output misses by the scorer's rule, by its index."""
    warnings: list[Message]
    device: str
    seconds: float

    @property
    def sentences_per_second(self) -> float:
        return len(self.outputs) / self.seconds


class Translator:
    """Models loaded once for one pair: the bundled one by default, several as an ensemble."""

    def __init__(
        self,
        pair: str,
        models: Sequence[ModelSource] = (),
        *,
        prefix: str | None = None,
        inline: Literal["append", "replace"] = "append",
        device: str | torch.device | None = None,
    ) -> None:
        self.languages = language_pair(pair)
        self._sources = list(models) or [folder.bundled_model()]
        first = self._sources[0]
        self._device = choose_device(
            first.network.device if isinstance(first, folder.Model) else device
        )
        self._model = load_models(
            self._sources, self.languages, prefix, Mode(f"inline-{inline}"), self._device
        )
        self._compilers: dict[TermRule, TermCompiler] = {}

    @torch.inference_mode()
    def translate(
        self,
        sources: Sequence[str],
        terms: Sequence[Sequence[str]] | None = None,
        system: str = "leca+dba",
        *,
        pairs: Sequence[Sequence[TermPair]] | None = None,
        beam: int = DEFAULT_BEAM,
        rule: TermRule | None = None,
        progress: Progress = lambda done, total: None,
    ) -> Translation:
        """`terms` are in the target language, and are taken from `pairs` if not given."""
        chosen, rule = find_system(system), rule or TermRule(self.languages[1])
        self._check(chosen, beam, has_pairs=pairs is not None)
        editor = self._editor if chosen.repair == "edit" else None
        sentences = collect_sentences(sources, terms, pairs, self.languages)
        sources, terms = [one.source for one in sentences], [one.terms for one in sentences]

        started = time.perf_counter()
        lengths = self._model.source_lengths(sources) if sources else []
        outputs = self._search(sentences, lengths, chosen, beam, rule, progress)
        if editor:
            outputs = repair(editor, sources, outputs, terms, self.languages, rule)
        warnings = self._cut_sources(lengths)
        if chosen.guarantees_terms:
            if chosen.repair != "append" and (unplaced := _unmet(outputs, terms, rule)):
                warnings.append(
                    Message(
                        "A term found no place in these lines, and was put at the end: {lines}.",
                        lines=_line_numbers(unplaced),
                    )
                )
            outputs = list(map(append_missing, outputs, terms, repeat(rule)))
        seconds = time.perf_counter() - started
        device = describe_device(self._device)
        return Translation(outputs, _unmet(outputs, terms, rule), warnings, device, seconds)

    def _check(self, system: System, beam: int, has_pairs: bool) -> None:
        self._model.check(system)
        if system.needs_pairs and not has_pairs:
            raise InputError(
                "{system} needs term pairs, which give each term in both languages.",
                system=system.name,
            )
        if not 1 <= beam <= LARGEST_BEAM:
            raise InputError("The beam must be from 1 to {largest}.", largest=LARGEST_BEAM)

    def _search(
        self,
        sentences: list[Sentence],
        lengths: list[int],
        system: System,
        beam: int,
        rule: TermRule,
        progress: Progress,
    ) -> list[str]:
        model, hard, grid = self._model, system.search != "plain", system.search == "grid"
        compiler = self._compilers.setdefault(
            rule, TermCompiler(model.spelling, rule, self._device)
        )
        pace = UNSEEN_TERMS if system.reads == "source" else SEEN_TERMS
        terms = [compiler.compile(one.terms if hard else ()) for one in sentences]
        needs = [sum(term.length for term in listed) for listed in terms]
        sizes = {
            index: Size(beam * (1 + needs[index] * grid), lengths[index])
            for index, one in enumerate(sentences)
            if one.source
        }
        outputs, done = [""] * len(sentences), len(sentences) - len(sizes)
        progress(done, len(sentences))
        for batch in batches(sizes, model.spelling.size, self._device):
            decoder = model.start([sentences[index] for index in batch], system)
            limits = [output_limit(lengths[i], needs[i], model.longest_output) for i in batch]
            tracker = compiler.tracker([terms[index] for index in batch])
            search = BeamSearch(
                model.spelling, torch.tensor(limits, device=self._device), beam, tracker, grid, pace
            )
            for index, tokens in zip(batch, search.run(decoder), strict=True):
                text = model.spelling.text(tokens)
                outputs[index] = restore_case(text, sentences[index].terms if hard else (), rule)
            done += len(batch)
            progress(done, len(sentences))
        return outputs

    def _cut_sources(self, lengths: list[int]) -> list[Message]:
        longest = self._model.longest_source
        cut = [index for index, length in enumerate(lengths) if longest and length > longest]
        if not (longest and cut):
            return []
        return [
            Message(
                "The model read only the first {count} tokens of these lines: {lines}.",
                count=longest,
                lines=_line_numbers(cut),
            )
        ]

    @cached_property
    def _editor(self) -> folder.Model:
        """The first that the models have."""
        paths = (one for one in self._sources if not isinstance(one, folder.Model))
        for path in (Path(one, folder.EDITOR) for one in paths):
            if folder.is_model_folder(path):
                return folder.load(path, self._device)
        raise InputError(
            "{model} has no post-editor. Train one with `yakugo train`.", model=self._model.name
        )


def _unmet(
    outputs: list[str], terms: Sequence[Sequence[str]], rule: TermRule
) -> dict[int, list[str]]:
    return {index: found for index, found in enumerate(map(rule.missing, terms, outputs)) if found}


def _line_numbers(indices: Iterable[int]) -> str:
    return ", ".join(str(index + 1) for index in indices)

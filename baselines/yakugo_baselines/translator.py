"""Translate a test set with any of the reference systems."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import torch

from yakugo.languages import is_unspaced, language_pair
from yakugo.messages import InputError, Message
from yakugo.term_files import TermPair
from yakugo.terms import TermRule
from yakugo_baselines.adapters.base import Sentence
from yakugo_baselines.adapters.loading import (
    ModelSource,
    choose_device,
    describe_device,
    load_models,
)
from yakugo_baselines.batching import batches, output_limit
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.search.beam import search
from yakugo_baselines.search.tracker import TermCompiler
from yakugo_baselines.systems import DEFAULT_BEAM, System, find_system

ProgressCallback = Callable[[int, int], object]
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
        in_memory = isinstance(first, folder.Model)
        self._device = first.network.device if in_memory else choose_device(device)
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
        progress: ProgressCallback = lambda done, total: None,
    ) -> Translation:
        """`terms` are in the target language, and are taken from `pairs` if not given."""
        chosen, rule = find_system(system), rule or TermRule(self.languages[1])
        sentences = self._sentences(sources, terms, pairs, chosen)
        self._model.check(chosen)
        editor = self._editor if chosen.repair == "edit" else None
        if beam < 1:
            raise InputError("The beam must be at least 1.")

        started = time.perf_counter()
        lengths = self._model.source_lengths([one.source for one in sentences]) if sources else []
        outputs = self._search(sentences, lengths, chosen, beam, rule, progress)
        if editor:
            from yakugo_baselines.editor.editing import repair

            wanted = [list(one.terms) for one in sentences]
            outputs = repair(
                editor, [one.source for one in sentences], outputs, wanted, self.languages
            )
        if chosen.guarantees_terms:
            outputs = [
                append_missing(output, one.terms, rule)
                for output, one in zip(outputs, sentences, strict=True)
            ]
        seconds = time.perf_counter() - started

        missing = map(rule.missing, (one.terms for one in sentences), outputs)
        unmet = {index: found for index, found in enumerate(missing) if found}
        return Translation(outputs, unmet, [], describe_device(self._device), seconds)

    def _sentences(
        self,
        sources: Sequence[str],
        terms: Sequence[Sequence[str]] | None,
        pairs: Sequence[Sequence[TermPair]] | None,
        system: System,
    ) -> list[Sentence]:
        if system.needs_pairs and pairs is None:
            raise InputError(
                "{system} needs term pairs, which give each term in both languages.",
                system=system.name,
            )
        if terms is None and pairs is not None:
            terms = [[pair[self.languages[1]] for pair in listed] for listed in pairs]
        terms = [()] * len(sources) if terms is None else terms
        pairs = [()] * len(sources) if pairs is None else pairs
        return [
            Sentence(source, listed, paired)
            for source, listed, paired in zip(sources, terms, pairs, strict=True)
        ]

    def _search(
        self,
        sentences: list[Sentence],
        lengths: list[int],
        system: System,
        beam: int,
        rule: TermRule,
        progress: ProgressCallback,
    ) -> list[str]:
        spelling, grid = self._model.spelling, system.search == "grid"
        compiler = self._compilers.setdefault(rule, TermCompiler(spelling, rule, self._device))
        todo = [index for index, one in enumerate(sentences) if one.source]
        hard = system.search != "plain"
        terms = [compiler.compile(sentences[index].terms if hard else ()) for index in todo]
        needs = [sum(term.length for term in listed) for listed in terms]
        widths = [beam * (1 + need * grid) for need in needs]
        lengths = [lengths[index] for index in todo]
        outputs, done = [""] * len(sentences), len(sentences) - len(todo)
        progress(done, len(sentences))
        for batch in batches(lengths, widths, spelling.size, self._device):
            decoder = self._model.start([sentences[todo[i]] for i in batch], system)
            limits = [output_limit(lengths[i], needs[i]) for i in batch]
            wanted = [terms[i] for i in batch]
            tracker = compiler.tracker(wanted) if any(wanted) else None
            from yakugo_baselines.search.banks import KNOBS

            found = search(decoder, spelling, limits, beam, tracker, grid, KNOBS.get("alpha", 1.0))
            for i, tokens in zip(batch, found, strict=True):
                outputs[todo[i]] = spelling.text(tokens)
            done += len(batch)
            progress(done, len(sentences))
        return outputs

    @cached_property
    def _editor(self) -> folder.Model:
        for source in self._sources:
            if not isinstance(source, folder.Model) and folder.is_model_folder(
                Path(source, "editor")
            ):
                return folder.load(Path(source, "editor"), self._device)
        raise InputError(
            "{model} has no post-editor in its folder “editor”. Train one with `yakugo train`.",
            model=self._model.name,
        )


def append_missing(output: str, terms: Sequence[str], rule: TermRule) -> str:
    gap = "" if is_unspaced(rule.language) else " "
    for term in sorted(terms, key=len, reverse=True):  # A long term may bring a short one with it.
        if not rule.meets(term, output):
            output = f"{output}{gap}{term}".strip()
    return output

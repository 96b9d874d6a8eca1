"""Writing drafts with models on this machine, by the one search."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TypeVar

import torch

from yakugo.languages import is_unspaced
from yakugo.messages import Message, Progress, examples
from yakugo.terms import TermRule
from yakugo_baselines.adapters.loading import ModelSource, load_models
from yakugo_baselines.constraints import Constraints
from yakugo_baselines.editing import repair
from yakugo_baselines.engine import Drafts, Settings
from yakugo_baselines.finishing import restore_case
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.prompts import without_added_quotes
from yakugo_baselines.search.banks import SEEN_TERMS, UNSEEN_TERMS
from yakugo_baselines.search.batching import Footprint, Size, in_batches, output_limit
from yakugo_baselines.search.beam import BeamSearch, Decoder
from yakugo_baselines.search.candidates import LEAST_LOG_PROB
from yakugo_baselines.search.gaps import GapSearch
from yakugo_baselines.search.guide import Guide
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.steering import Steering
from yakugo_baselines.search.tracker import CompiledTerm, TermCompiler
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import SYSTEMS, systems_that_read
from yakugo_learned.devices import choose_device, describe_device, device_warnings

Search = TypeVar("Search", bound=BeamSearch)
_GAP_SPARE = 3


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
        if settings.system.repair == "edit":
            sources = [one.source for one in sentences]
            terms = [one.terms if one.source else () for one in sentences]
            outputs = repair(self._editor, sources, outputs, terms, self._languages, settings.rule)
        drafts = Drafts(outputs, list(self._warnings), means=[mean for _, mean in found.values()])
        if stuck := [i for i, (_, mean) in sorted(found.items()) if _is_stuck(sentences[i], mean)]:
            drafts.warnings.append(
                Message(
                    "The search found no translation that keeps to everything, so these lines "
                    "have only what was fixed: {lines}.",
                    lines=examples(stuck, len(stuck)),
                )
            )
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
        sentences = [replace(one, constraints=Constraints()) for one in sentences]
        lengths = list(map(self._model.lengths, sentences))
        found = self._search(sentences, lengths, greedy, lambda done, total: None)
        return [mean for _, mean in found.values()]

    @torch.inference_mode()
    def fill_gap(
        self, sentence: Sentence, settings: Settings, like: str
    ) -> list[tuple[float, str]]:
        """The texts from its prefix to its one pick or the end, with their log-probabilities.

        What is between may be about twice as long as the text `like`. No term is forced.
        """
        spelling, free = self._model.spelling, replace(settings.system, search="plain")
        job = self._job(replace(sentence, terms=()), 0, settings)
        room = job.need + 2 * len(spelling.path(like, 0)) + _GAP_SPARE
        job = replace(job, sentence=sentence, limit=min(room, self._model.longest_output or room))
        search, decoder = self._start(GapSearch, [job], replace(settings, system=free))
        ways = search.ways(decoder, to_end=not sentence.constraints.picks)
        return [(score, spelling.text(tokens)) for score, tokens in ways]

    @torch.inference_mode()
    def likelihoods(
        self, sentences: list[Sentence], settings: Settings, before: str, phrase: str
    ) -> list[float]:
        """For each sentence, the log-probability of the phrase after the text `before` it."""
        model, spelling = self._model, self._model.spelling
        path = spelling.path(before + phrase, int(is_unspaced(self._languages[1])))
        start, found = len(f" {before}".encode()), dict[int, float]()

        @torch.inference_mode()
        def score(batch: list[int]) -> dict[int, float]:
            decoder = model.start([sentences[index] for index in batch], settings.system)
            log_probs = decoder.first()
            totals = log_probs.new_zeros(len(batch))
            origins = torch.zeros(len(batch), 1, dtype=torch.long, device=self._device)
            for offset, token in list(path.items())[: model.longest_output]:
                tokens = spelling.as_seen(origins + token)
                if offset + len(spelling.pieces[token]) > start:
                    totals += log_probs[:, 0].gather(1, tokens)[:, 0].clamp(min=LEAST_LOG_PROB)
                log_probs = decoder.next(tokens, origins, None)
            return dict(zip(batch, totals.tolist(), strict=True))

        sizes = {index: Size(1, *model.lengths(one)) for index, one in enumerate(sentences)}
        footprint = Footprint(spelling.size, model.cache_bytes)
        in_batches(score, found.update, sizes, footprint, self._device)
        return [found[index] for index in sizes]

    def _search(
        self,
        sentences: list[Sentence],
        lengths: list[tuple[int, int]],
        settings: Settings,
        progress: Progress,
    ) -> dict[int, tuple[str, float]]:
        """By index, each output and its mean log-probability for a token."""
        model, found = self._model, dict[int, tuple[str, float]]()
        jobs = {
            index: self._job(one, lengths[index][0], settings)
            for index, one in enumerate(sentences)
            if one.source or one.constraints
        }
        grid = settings.system.search == "grid"
        sizes = {
            index: Size(settings.beam * (1 + job.need * grid), *lengths[index])
            for index, job in jobs.items()
            if job.sentence.source
        }

        @torch.inference_mode()
        def search(batch: list[int]) -> dict[int, tuple[str, float]]:
            search, decoder = self._start(BeamSearch, [jobs[index] for index in batch], settings)
            found = zip(batch, search.run(decoder), search.means.tolist(), strict=True)
            return {i: (jobs[i].output(tokens, mean, settings), mean) for i, tokens, mean in found}

        def collect(more: dict[int, tuple[str, float]]) -> None:
            found.update(more)
            progress(len(sentences) - len(jobs) + len(found), len(sentences))

        collect({i: (jobs[i].output([], -math.inf, settings), 0) for i in jobs.keys() - sizes})
        footprint = Footprint(model.spelling.size, model.cache_bytes)
        for is_guided in (False, True):
            if alike := {i: size for i, size in sizes.items() if bool(jobs[i].guide) == is_guided}:
                in_batches(search, collect, alike, footprint, self._device)
        return found

    def _job(self, sentence: Sentence, source_tokens: int, settings: Settings) -> "_Job":
        model, rule = self._model, settings.rule
        terms = sentence.terms_beyond_picks(rule) if settings.system.search != "plain" else ()
        compiled, guide = self._compiler(rule).compile(terms), None
        need = sum(term.length for term in compiled)
        if sentence.constraints:
            copies = settings.system.reads == "terms"
            guide = Guide(sentence.constraints, terms, rule, model.spelling, copies)
            need += guide.length
        limit = output_limit(source_tokens, need, model.longest_output)
        shown = sentence.showing_picks(rule)
        return _Job(shown, terms, compiled, guide, need, limit, model.spelling)

    def _start(
        self, kind: type[Search], jobs: list["_Job"], settings: Settings
    ) -> tuple[Search, Decoder]:
        """Either all of a batch's sentences have a guide, or none has."""
        model, system = self._model, settings.system
        guides = [job.guide for job in jobs if job.guide]
        search = kind(
            model.spelling,
            torch.tensor([job.limit for job in jobs], device=self._device),
            settings.beam,
            self._compiler(settings.rule).tracker([job.compiled for job in jobs]),
            system.search == "grid",
            SEEN_TERMS if system.reads in ("terms", "pairs") else UNSEEN_TERMS,
            model.prunes and kind is BeamSearch,
            Steering(guides, model.spelling, self._device) if guides else None,
        )
        return search, model.start([job.sentence for job in jobs], system)

    def _compiler(self, rule: TermRule) -> TermCompiler:
        if rule not in self._compilers:
            self._compilers[rule] = TermCompiler(self._model.spelling, rule, self._device)
        return self._compilers[rule]

    @cached_property
    def _editor(self) -> folder.Model:
        return folder.load(self._editors[0], self._device)


def _is_stuck(sentence: Sentence, mean: float) -> bool:
    return bool(sentence.constraints) and mean == -math.inf


@dataclass(frozen=True)
class _Job:
    """One sentence, ready to be searched."""

    sentence: Sentence
    terms: Sequence[str]
    """Those that the search must meet, beyond what the picks do."""
    compiled: list[CompiledTerm]
    guide: Guide | None
    need: int
    limit: int
    """How many tokens its constraints take, and its output may."""
    spelling: Spelling

    def output(self, tokens: list[int], mean: float, settings: Settings) -> str:
        guide = self.guide
        if guide and mean == -math.inf:
            return guide.skeleton()
        text = guide.text(self.spelling.written(tokens)) if guide else self.spelling.text(tokens)
        tidied = restore_case(text, self.terms, settings.rule)
        if settings.system.reads == "prompt":
            tidied = without_added_quotes(tidied, self.sentence.source)
        return tidied if not guide or guide.keeps(tidied) else text

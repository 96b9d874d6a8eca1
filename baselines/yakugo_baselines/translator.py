"""Translate a test set with any of the reference systems."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import TYPE_CHECKING, Literal, cast

from yakugo.formats.contents import TermPair
from yakugo.languages import language_pair
from yakugo.messages import InputError, Message, Progress, examples
from yakugo.terms import LITERAL, TermRule
from yakugo_baselines.answers import AnswerFile, Answers
from yakugo_baselines.catalog import default_model, is_server
from yakugo_baselines.constraints import Constraints
from yakugo_baselines.engine import Drafts, Engine, Settings
from yakugo_baselines.finishing import append_missing, conflicts
from yakugo_baselines.fit import POOR_FIT, fits_badly
from yakugo_baselines.prompts import DEFAULT_PROMPT, ask, ask_again, check_prompt
from yakugo_baselines.sentences import Sentence, collect_sentences, constrain
from yakugo_baselines.systems import (
    DEFAULT_BEAM,
    LARGEST_BEAM,
    System,
    default_system,
    find_system,
    require_system,
    require_torch,
)

if TYPE_CHECKING:
    import torch

    from yakugo_baselines.adapters.loading import ModelSource
    from yakugo_baselines.searching import Searcher

KEY_VARIABLE = "YAKUGO_API_KEY"
_RETRIES = 2


@dataclass(frozen=True)
class Translation:
    outputs: list[str]
    unmet: dict[int, list[str]]
    """The terms that each output misses by the scorer's rule, by its index."""
    warnings: list[Message]
    device: str
    seconds: float
    system: str
    tokens: dict[str, int]
    """How many a server has `read` and `written` for these outputs, in this run or an earlier."""
    fits_badly: bool

    @property
    def sentences_per_second(self) -> float:
        return len(self.outputs) / self.seconds


class Translator:
    """Models loaded once for one pair: the best on offer by default, several as an ensemble."""

    def __init__(
        self,
        pair: str,
        models: Sequence["ModelSource"] = (),
        *,
        prefix: str | None = None,
        inline: Literal["append", "replace"] = "append",
        device: "str | torch.device | None" = None,
        exact: bool = False,
        key: str | None = None,
        answers: Answers | None = None,
    ) -> None:
        self.languages = language_pair(pair)
        sources = [models] if isinstance(models, str | os.PathLike) else list(models)
        sources = sources or [default_model(self.languages).source]
        self._engine: Engine
        self._is_served = any(map(is_server, sources))
        if self._is_served:
            if len(sources) > 1 or prefix:
                raise InputError("A server takes no prefix, and joins no ensemble.")
            from yakugo_baselines.server import Server

            key = os.environ.get(KEY_VARIABLE, "") if key is None else key
            self._engine = Server(
                str(sources[0]), key, AnswerFile() if answers is None else answers
            )
        else:
            require_torch()
            from yakugo_baselines.searching import Searcher

            self._engine = Searcher(sources, self.languages, prefix, inline, device, exact)

    def translate(
        self,
        sources: Sequence[str],
        terms: Sequence[Sequence[str]] | None = None,
        system: str | None = None,
        *,
        pairs: Sequence[Sequence[TermPair]] | None = None,
        documents: Sequence[object] | None = None,
        constraints: Sequence[Constraints] | None = None,
        prompt: str | None = None,
        beam: int = DEFAULT_BEAM,
        rule: TermRule | None = None,
        progress: Progress = lambda done, total: None,
    ) -> Translation:
        """`terms` are in the target language, and are taken from `pairs` if not given.

        `documents` names each source's. `progress` may raise to cancel.
        """
        sentences = collect_sentences(sources, terms, pairs, documents, self.languages)
        if constraints is not None:
            sentences = constrain(sentences, constraints, self.languages[1])
        sentences, settings = self.prepare(sentences, system, beam, rule, prompt, pairs is not None)
        terms, chosen, rule = [one.terms for one in sentences], settings.system, settings.rule

        started = time.perf_counter()
        drafts = self._write(sentences, settings, progress)
        if chosen.repair == "retry":
            self._retry(sentences, drafts, settings, progress)
        outputs, warnings = drafts.outputs, drafts.warnings
        warnings += conflicts(sentences, outputs, self.languages[1])
        if is_poor := fits_badly(sentences, outputs, drafts.means, self._engine.sureness):
            warnings.append(POOR_FIT)
        if chosen.guarantees_terms:
            if chosen.repair != "append" and (unplaced := _unmet(outputs, terms, rule)):
                warnings.append(
                    Message(
                        "A term found no place in these lines, and was put at the end: {lines}.",
                        lines=examples(unplaced, len(unplaced)),
                    )
                )
            outputs = list(map(append_missing, outputs, terms, repeat(rule)))
        return Translation(
            outputs,
            _unmet(outputs, terms, rule),
            warnings,
            self._engine.device,
            time.perf_counter() - started,
            chosen.name,
            dict(drafts.tokens),
            is_poor,
        )

    def prepare(
        self,
        sentences: list[Sentence],
        system: str | None = None,
        beam: int = DEFAULT_BEAM,
        rule: TermRule | None = None,
        prompt: str | None = None,
        has_pairs: bool = False,
    ) -> tuple[list[Sentence], Settings]:
        """What the engine is given: the sentences, with any prompts, and checked settings."""
        rule = rule or TermRule(self.languages[1])
        has_terms = any(one.terms or one.constraints.picks for one in sentences)
        chosen = find_system(system or default_system(self._engine.systems, has_terms))
        self._check(chosen, beam, has_pairs, has_prompt=prompt is not None)
        if any(one.constraints for one in sentences):
            self.searcher()
            if chosen.repair:
                raise InputError(
                    "{system} changes its output after the search, so it cannot keep a prefix, "
                    "picks or bans. Choose another system.",
                    system=chosen.name,
                )
        if chosen.reads == "prompt":
            template = check_prompt(DEFAULT_PROMPT if prompt is None else prompt)
            sentences = [
                replace(one, chat=ask(one.showing_picks(rule), template, self.languages).chat)
                for one in sentences
            ]
        return sentences, Settings(chosen, beam, rule)

    def searcher(self) -> "Searcher":
        if self._is_served:
            raise InputError(
                "A server cannot keep a prefix, picks or bans. Choose a model that runs here."
            )
        return cast("Searcher", self._engine)

    def _check(self, system: System, beam: int, has_pairs: bool, has_prompt: bool) -> None:
        require_system(system, self._engine.name, self._engine.systems)
        if system.needs_pairs and not has_pairs:
            raise InputError(
                "{system} needs term pairs, which give each term in both languages.",
                system=system.name,
            )
        if has_prompt and system.reads != "prompt":
            raise InputError("{system} takes no prompt.", system=system.name)
        if not 1 <= beam <= LARGEST_BEAM:
            raise InputError("The beam must be from 1 to {largest}.", largest=LARGEST_BEAM)

    def _write(self, sentences: list[Sentence], settings: Settings, progress: Progress) -> Drafts:
        """An engine forces literal texts. Of a term's several forms, a free draft picks one."""
        system, rule = settings.system, settings.rule
        literal = replace(settings, rule=replace(rule, match=LITERAL))
        settled = [one.settled(rule) for one in sentences]
        if system.search != "plain" or system.repair == "edit":
            undecided = [
                first
                if first.terms != one.terms or (one.terms and rule != literal.rule)
                else Sentence("")
                for one, first in zip(sentences, settled, strict=True)
            ]
            if any(one.source for one in undecided):
                free = replace(literal, system=replace(system, search="plain", repair=None))
                drafts = self._engine.write(undecided, free, progress).outputs
                settled = list(map(Sentence.settled, sentences, repeat(rule), drafts))
        return self._engine.write(settled, literal, progress)

    def _retry(
        self, sentences: list[Sentence], drafts: Drafts, settings: Settings, progress: Progress
    ) -> None:
        """Name the missing terms and ask again. An answer is taken only if it misses fewer."""
        rule, latest = settings.rule, drafts.outputs
        for _ in range(_RETRIES):
            missing = [
                rule.missing(*each)
                for each in zip((s.terms for s in sentences), latest, strict=True)
            ]
            sentences = [
                ask_again(one, draft, lacking) if lacking else Sentence("")
                for one, draft, lacking in zip(sentences, latest, missing, strict=True)
            ]
            again = self._write(sentences, settings, progress)
            drafts.tokens.update(again.tokens)
            latest = again.outputs
            drafts.outputs = [
                min(versions, key=lambda text: len(rule.missing(one.terms, text)))
                for one, *versions in zip(sentences, drafts.outputs, latest, strict=True)
            ]


def _unmet(
    outputs: list[str], terms: Sequence[Sequence[str]], rule: TermRule
) -> dict[int, list[str]]:
    return {index: found for index, found in enumerate(map(rule.missing, terms, outputs)) if found}

"""Exact+BLEU on sentences that training never sees."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean

from yakugo.metrics.scorer import Scorer
from yakugo_baselines.editing import repair
from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.model.vocabulary import Vocabulary
from yakugo_baselines.training.pairs import Pair, Pairs
from yakugo_baselines.training.term_sampling import draw_spans
from yakugo_baselines.translator import Translator


@dataclass(frozen=True)
class DevSet:
    """One direction's sentences."""

    languages: tuple[str, str]
    sources: list[str]
    terms: list[list[str]]
    scorer: Scorer

    def translate(self, model: Model | Pretrained) -> list[str]:
        translator = Translator("-".join(self.languages), [model])
        return translator.translate(self.sources, self.terms, "leca", beam=1).outputs

    def score(self, outputs: list[str]) -> float:
        return self.scorer.statistics(outputs).score("exact_bleu")


def dev_sets(pairs: Pairs, vocabulary: Vocabulary, terms: list[list[str]] | None) -> list[DevSet]:
    """A set for each direction. `terms` are the first's; other terms come as in training."""
    random, size, sets = Random(0), len(pairs.corpus), []

    def terms_of(pair: Pair) -> list[str]:
        spans = [span for _, span in pair.entries]
        if pairs.glossary is None:
            spans = draw_spans(pair.reference, pair.languages[1], vocabulary, random, ())
        return [pair.reference[start:end] for start, end in spans]

    for start in range(0, len(pairs), size):
        members = [pairs[index] for index in range(start, start + size)]
        listed = terms if terms and not start else list(map(terms_of, members))
        languages = members[0].languages
        scorer = Scorer([[pair.reference for pair in members]], listed, languages[1])
        sets.append(DevSet(languages, [pair.source for pair in members], listed, scorer))
    return sets


@dataclass(frozen=True)
class Validation:
    """The mean over directions, with greedy `leca`; for a post-editor, on `drafter`'s drafts."""

    sets: list[DevSet]
    drafter: Model | None = None

    def __call__(self, model: Model | Pretrained) -> float:
        if self.drafter is None or isinstance(model, Pretrained):
            return fmean(dev.score(dev.translate(model)) for dev in self.sets)
        return fmean(
            dev.score(repair(model, dev.sources, drafts, dev.terms, dev.languages))
            for dev, drafts in zip(self.sets, self._drafts, strict=True)
        )

    @cached_property
    def _drafts(self) -> list[list[str]]:
        return [dev.translate(self.drafter) for dev in self.sets if self.drafter]

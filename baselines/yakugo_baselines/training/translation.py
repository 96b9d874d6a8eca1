"""What a translator learns from: each pair with no terms, with LeCA's, or with inline ones."""

from dataclasses import dataclass
from random import Random

from torch import Tensor

from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.inputs import (
    TERM_SEGMENTS,
    EncoderInput,
    Mode,
    collate,
    encoder_input,
    pad,
)
from yakugo_baselines.model.vocabulary import END, split_around
from yakugo_baselines.training.term_sampling import as_listed, draw_spans
from yakugo_baselines.training.trainer import Objective

_SHARES = {Mode.plain: 0.3, Mode.leca: 0.55, Mode.inline_append: 0.1, Mode.inline_replace: 0.05}


@dataclass
class Example:
    source: EncoderInput
    target: list[int]

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.source), len(self.target) - 1


class Translation(Objective[Model]):
    def draw(self, index: int, random: Random) -> Example | None:
        pair, vocabulary = self.pairs[index], self.model.vocabulary
        (source_language, language), reference = pair.languages, pair.reference
        (mode,) = random.choices(list(_SHARES), list(_SHARES.values()))
        if self.pairs.glossary is None and mode is not Mode.plain:
            mode = Mode.leca
        entries = [entry for entry in pair.entries if mode != Mode.plain and random.random() < 0.9]
        spans = [span for _, span in entries]
        if mode is Mode.leca:
            spans = draw_spans(reference, language, vocabulary, random, spans)
        terms = [as_listed(reference, span, random) for span in spans]
        term_pairs = [
            {source_language: source_term, language: as_listed(reference, span, random)}
            for source_term, span in entries
        ]
        first_segment = random.randrange(TERM_SEGMENTS)
        source = encoder_input(
            vocabulary, pair.source, pair.languages, mode, terms, term_pairs, first_segment
        )
        # Cut at its terms' edges, the reference spells each in the pieces that can be copied.
        parts = split_around(reference, language, spans)
        target = [piece for part in parts for piece in vocabulary.encode(part)]
        if max(source.pieces.index(END), len(target)) > self.preset.longest:
            return None
        return Example(source, [vocabulary.start(language), *target, END])

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
        network = self.model.network
        memory = network.encode(collate([example.source for example in batch], network.device))
        targets = pad((example.target for example in batch), network.device)
        states = network(targets[:, :-1], memory)
        loss = network.loss(states, memory, targets[:, 1:], self.preset.label_smoothing)
        return loss, sum(example.lengths[1] for example in batch)

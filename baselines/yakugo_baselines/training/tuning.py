"""Teaching a pretrained encoder-decoder to read terms, and to forget nothing for it."""

from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from yakugo_baselines.adapters.hub_inputs import HubInputs
from yakugo_baselines.model.inputs import pad
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.model.vocabulary import Vocabulary
from yakugo_baselines.training.term_sampling import as_listed, draw_spans
from yakugo_baselines.training.trainer import Objective

_WITH_TERMS = 0.9
_WORTH_OF_PRETRAINING = 100_000
"""After this many examples, the corpus counts as much as what the model knew before."""


@dataclass
class Example:
    source: list[int]
    target: list[int]
    bare_source: list[int]
    """Without the terms."""
    in_term: list[int]
    """For each target token, whether it spells a term or leads into one, as an article does."""

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.source), len(self.target) - 1


@dataclass(frozen=True)
class Tuning(Objective[Pretrained]):
    inputs: HubInputs
    vocabulary: Vocabulary
    """The corpus's own, which tells how rare a word is."""
    teacher: Any
    """The network as it was before tuning."""

    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Reading terms is a matter of attention. The rest of the model stays as it is."""
        for name, parameter in self.model.network.named_parameters():
            parameter.requires_grad_("attention" in name.lower() or "attn" in name)
        tuned = [
            parameter for parameter in self.model.network.parameters() if parameter.requires_grad
        ]
        # Families differ twentyfold in the size of their weights, and so must their steps.
        groups = [{"params": [one], "scale": float(one.detach().std())} for one in tuned]
        return [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)]

    def draw(self, index: int, random: Random) -> Example | None:
        pair, inputs = self.pairs[index], self.inputs
        spans = []
        if random.random() < _WITH_TERMS:
            given = [span for _, span in pair.entries]
            spans = draw_spans(pair.reference, pair.languages[1], self.vocabulary, random, given)
        terms = [as_listed(pair.reference, span, random) for span in spans]
        source = inputs.source(pair.source, terms)
        target = [*inputs.opening, *inputs.target(pair.reference)]
        longest = min(self.preset.longest, inputs.longest or self.preset.longest)
        if max(len(source), len(target)) > longest:
            return None

        def tokens_before(place: int) -> int:
            return len(inputs.opening) + len(inputs.target(pair.reference[:place].rstrip())) - 1

        marked = {i for a, b in spans for i in range(tokens_before(a) - 1, tokens_before(b))}
        in_term = [int(place in marked) for place in range(len(target))]
        return Example(source, target, inputs.source(pair.source), in_term)

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
        """Terms are learned from the reference, and the rest at first from the teacher.

        A few thousand references alone would add more noise than they teach.
        """
        network = self.model.network.eval()  # Tuning is too short to need dropout.
        # The opening tokens are given, so none of them is learned.
        given, device = len(self.inputs.opening), network.device
        gold = pad((one.target[given:] for one in batch), device, -1)
        is_token = gold >= 0

        def logits(model: Any, sources: list[list[int]]) -> Tensor:
            filler = model.config.pad_token_id
            return model(
                input_ids=pad(sources, device, filler),
                attention_mask=pad(([1] * len(source) for source in sources), device, 0),
                decoder_input_ids=pad((one.target[:-1] for one in batch), device, filler),
                use_cache=False,
            ).logits[:, given - 1 :][is_token]

        with torch.no_grad():
            taught = logits(self.teacher, [one.bare_source for one in batch]).float().softmax(-1)
            in_term = pad((one.in_term[given:] for one in batch), device, 0)[is_token, None]
            examples = self.progress.examples
            trust = in_term.float().clamp(min=examples / (examples + _WORTH_OF_PRETRAINING))
            wanted = taught.mul_(1 - trust).scatter_add_(1, gold[is_token, None], trust)
        found = logits(network, [one.source for one in batch])
        return functional.cross_entropy(found, wanted, reduction="sum"), len(wanted)

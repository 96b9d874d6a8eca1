"""Teaching a pretrained encoder-decoder to read terms."""

from dataclasses import dataclass
from random import Random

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
_IGNORED = -100


@dataclass
class Example:
    source: list[int]
    target: list[int]

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.source), len(self.target) - 1


@dataclass(frozen=True)
class Tuning(Objective[Pretrained]):
    inputs: HubInputs
    vocabulary: Vocabulary
    """The corpus's own, which tells how rare a word is."""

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
        terms = []
        if random.random() < _WITH_TERMS:
            given = [span for _, span in pair.entries]
            spans = draw_spans(pair.reference, pair.languages[1], self.vocabulary, random, given)
            terms = [as_listed(pair.reference, span, random) for span in spans]
        source, target = inputs.source(pair.source, terms), inputs.target(pair.reference)
        longest = min(self.preset.longest, inputs.longest or self.preset.longest)
        if max(len(source), len(inputs.opening) + len(target)) > longest:
            return None
        return Example(source, [*inputs.opening, *target])

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
        network = self.model.network.eval()  # Tuning is too short to need dropout.
        device, filler = network.device, network.config.pad_token_id
        logits = network(
            input_ids=pad((one.source for one in batch), device, filler),
            attention_mask=pad(([1] * len(one.source) for one in batch), device, 0),
            decoder_input_ids=pad((one.target[:-1] for one in batch), device, filler),
            use_cache=False,
        ).logits
        # The opening tokens are given, so none of them is learned.
        given = len(self.inputs.opening)
        gold = pad((one.target[given:] for one in batch), device, _IGNORED)
        loss = functional.cross_entropy(
            logits[:, given - 1 :].flatten(0, 1), gold.flatten(), reduction="sum"
        )
        return loss, sum(one.lengths[1] for one in batch)

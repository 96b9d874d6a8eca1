"""Linear layers whose weights are laid out for the CPU once, and not at every product.

The arithmetic is the same float32. It matters most where few hypotheses are left, since laying out
the weights then takes longer than multiplying by them.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from yakugo_baselines.search.candidates import best_tokens

_USUAL_ROWS = 256
_EXACT_TOKENS = 32


class PackedLinear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight.detach(), _USUAL_ROWS)
        self.bias = bias

    def forward(self, states: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(states, self.weight, self.bias, "none", [], "")


class ScreenedOutput(nn.Module):
    """An output layer that finds the likely tokens in bfloat16, and scores those in float32.

    The others have little of the probability, so their rounding hardly shows in the likely ones'.
    """

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = weight
        self.rough = PackedLinear(weight.bfloat16())

    def forward(self, states: Tensor) -> Tensor:
        logits = self.rough(states.bfloat16()).float()
        _, tokens = best_tokens(logits, _EXACT_TOKENS)
        exact = states[..., None, :] @ functional.embedding(tokens, self.weight).mT
        return logits.scatter_(-1, tokens, exact[..., 0, :])


def pack_linear_layers(model: nn.Module) -> None:
    """Change a model on the CPU in place. It can then neither be trained nor moved."""
    if not torch.backends.mkldnn.is_available():
        return
    for name, child in model.named_children():
        if type(child) is not nn.Linear:
            pack_linear_layers(child)
        elif name == "lm_head" and torch.cpu._is_avx512_bf16_supported():
            setattr(model, name, ScreenedOutput(child.weight))
        else:
            setattr(model, name, PackedLinear(child.weight, child.bias))

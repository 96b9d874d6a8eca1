"""Which candidates stay in the beam. A bank is those that need equally many more term tokens."""

import math

import torch
from torch import Tensor

KNOBS = dict(mode="pareto", lam=1.0, depth=1e3, late=0.0, keep_best=1)


def bank_ranks(remaining: Tensor) -> Tensor:
    """Each candidate's rank in its bank, for [sentences, candidates] sorted by score."""
    banks, order = remaining.sort(dim=1, stable=True)
    places = torch.arange(banks.size(1), device=banks.device)
    return torch.empty_like(order).scatter_(1, order, places - torch.searchsorted(banks, banks))


def fill_grid(scores: Tensor, remaining: Tensor, beam: int) -> tuple[Tensor, Tensor]:
    kept = scores.masked_fill(bank_ranks(remaining) >= beam, -math.inf)
    return kept.topk(max(1, int(kept.isfinite().sum(1).max())))


def share_beam(scores: Tensor, remaining: Tensor, beam: int) -> tuple[Tensor, Tensor]:
    k = KNOBS
    n = scores.size(1)
    if k["mode"] == "stripe":
        key = -bank_ranks(remaining) * 1e3 - remaining + scores * 0
    else:
        if k["mode"] == "pareto":
            depth = ((remaining[:, None, :] <= remaining[:, :, None]).tril(-1)).sum(-1)
        else:
            depth = bank_ranks(remaining)
        key = scores.double() - k["lam"] * remaining - depth * k["depth"]
        if k["keep_best"]:
            key[:, 0] += 1e6
    chosen = key.nan_to_num(-math.inf).topk(min(beam, n)).indices
    return scores.gather(1, chosen), chosen

"""Which candidates stay in the beam. A bank is those that need equally many more term tokens."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Pace:
    """How hard the search presses for terms, in nats. Chosen on the Kyoto development set."""

    first_price: float
    last_price: float
    """What a term token that is still to write counts against a hypothesis, at the first step and
    at the length limit. It rises evenly between them."""
    crowding: float
    """What each better candidate in the same bank counts against one."""

    def price(self, share_of_limit: Tensor) -> Tensor:
        return self.first_price + (self.last_price - self.first_price) * share_of_limit


UNSEEN_TERMS = Pace(first_price=0, last_price=10, crowding=3)
# A model that reads the terms copies them at almost no cost, so hypotheses that begin with them
# look best and would fill the beam. Early on, a term still to write is therefore an asset.
SEEN_TERMS = Pace(first_price=-1.5, last_price=4.5, crowding=1)

_ODDS_FOR_EACH_PLACE = 1.5


def share_beam(
    scores: Tensor, remaining: Tensor, beam: int, price: Tensor, crowding: float
) -> Tensor:
    """Dynamic beam allocation: which of [sentences, candidates] stay. The best always does."""
    merits = scores - price * remaining - crowding * _bank_ranks(scores, remaining)
    merits.scatter_(1, scores.argmax(1, keepdim=True), math.inf)
    return merits.topk(min(beam, merits.size(1))).indices


def fill_grid(scores: Tensor, remaining: Tensor, beam: int) -> Tensor:
    """Grid beam search: each bank keeps `beam`. The others' scores become -inf, in place."""
    scores.masked_fill_(_bank_ranks(scores, remaining) >= beam, -math.inf)
    return scores.topk(max(1, int(scores.isfinite().sum(1).max()))).indices


def hopeless(scores: Tensor, remaining: Tensor, beam: int) -> Tensor:
    """Which of [sentences, hypotheses] are far less likely than one that needs no more terms."""
    margin = math.log(_ODDS_FOR_EACH_PLACE * beam)
    is_rival = remaining[:, None] <= remaining[..., None]
    return scores < scores[:, None].where(is_rival, -math.inf).amax(-1) - margin


def _bank_ranks(scores: Tensor, remaining: Tensor) -> Tensor:
    """How many candidates of its own bank are better than each."""
    by_score = scores.argsort(dim=1, descending=True, stable=True)
    banks, by_bank = remaining.gather(1, by_score).sort(dim=1, stable=True)
    ranks = torch.arange(banks.size(1), device=banks.device) - torch.searchsorted(banks, banks)
    return torch.empty_like(ranks).scatter_(1, by_score.gather(1, by_bank), ranks)

"""The tokens that each hypothesis may go on with."""

import math

import torch
from torch import Tensor

from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.tracker import NO_TOKEN

_BLOCK = 64
LEAST_LOG_PROB = -100.0  # A term's token is possible, even if the model rules it out.


def best_tokens(log_probs: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """`topk`, several times faster: the best tokens lie in the blocks with the best maxima."""
    size = log_probs.size(-1)
    blocks = size // _BLOCK
    if blocks <= count:
        return log_probs.topk(min(count, size))
    maxima = log_probs[..., : blocks * _BLOCK].unflatten(-1, (blocks, _BLOCK)).amax(-1)
    offsets = torch.arange(_BLOCK, device=log_probs.device)
    tokens = (maxima.topk(count).indices[..., None] * _BLOCK + offsets).flatten(-2)
    rest = offsets[: size % _BLOCK] + blocks * _BLOCK
    tokens = torch.cat([tokens, rest.expand(*tokens.shape[:-1], -1)], -1)
    gains, places = log_probs.gather(-1, tokens).topk(count)
    return gains, tokens.gather(-1, places)


def with_proposals(
    gains: Tensor, tokens: Tensor, proposals: Tensor, log_probs: Tensor, spelling: Spelling
) -> tuple[Tensor, Tensor]:
    """Add the tokens that advance a term. Of two equal candidates only one can be chosen."""
    absent = proposals == NO_TOKEN
    proposals = proposals.masked_fill(absent, spelling.end)
    seen = spelling.as_seen(proposals)
    proposed = log_probs.gather(-1, seen).clamp(min=LEAST_LOG_PROB).masked_fill_(absent, -math.inf)
    gains, tokens = torch.cat([proposed, gains], -1), torch.cat([proposals, tokens], -1)
    repeated = (tokens[..., :, None] == tokens[..., None, :]).tril_(-1).any(-1)
    return gains.masked_fill_(repeated, -math.inf), tokens

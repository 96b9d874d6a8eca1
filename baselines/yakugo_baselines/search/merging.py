"""Hypotheses that have come to the same words by different ways, of which one is enough."""

import torch
from torch import Tensor

_SAME_TOKENS = 3
_LONGEST_LAG = 4


def outrun(history: Tensor, trail: Tensor, remaining: Tensor) -> Tensor:
    """Which of [sentences, hypotheses] came less well than another to the same last tokens.

    The other may have passed them a few steps ago. `trail` has the score after each token of
    `history`, both [sentences, hypotheses, steps]; the two must need equally many term tokens.
    """
    width, steps = history.shape[1:]
    if steps < _SAME_TOKENS + _LONGEST_LAG:
        return torch.zeros_like(remaining, dtype=torch.bool)
    # All are [sentences, follower, leader, lag], with the longest lag first.
    phrases = history[..., -_SAME_TOKENS - _LONGEST_LAG :].unfold(2, _SAME_TOKENS, 1)
    meet = (phrases[:, :, None, -1:] == phrases[:, None]).all(-1)
    alive = trail[..., -1].isfinite()
    rivals = (remaining[..., None] == remaining[:, None]) & alive[..., None] & alive[:, None]
    meet &= (rivals & ~torch.eye(width, dtype=torch.bool, device=history.device))[..., None]
    lengths = torch.arange(steps - _LONGEST_LAG, steps + 1, device=history.device)
    means = trail[..., -_LONGEST_LAG - 1 :] / lengths
    follower, leader = means[:, :, None, -1:], means[:, None]
    beaten = (meet & (follower < leader)).any(3).any(2) | (meet & (follower > leader)).any(3).any(1)
    # Beating is not transitive across lags, so the best must be spared by name.
    return beaten.scatter_(1, trail[..., -1].argmax(1, keepdim=True), False)

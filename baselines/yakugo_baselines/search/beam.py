"""The one search: plain, with dynamic beam allocation, or on a grid."""

import math
from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from yakugo_baselines.search.banks import KNOBS, fill_grid, share_beam
from yakugo_baselines.search.candidates import best_tokens, with_proposals
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.tracker import Progress, TermTracker


class Decoder(Protocol):
    """A model at work on one batch. It gives log-probabilities [sentences, hypotheses, tokens]."""

    def first(self) -> Tensor:
        """Those of the first token, for one empty hypothesis of each sentence."""

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        """Keep the sentences `kept` (all if None), and extend hypotheses `origins` by `tokens`."""


@torch.inference_mode()
def search(
    decoder: Decoder,
    spelling: Spelling,
    limits: Sequence[int],
    beam: int,
    tracker: TermTracker | None = None,
    grid: bool = False,
    length_penalty: float = 1.0,
) -> list[list[int]]:
    """Each sentence's best tokens, of which there are at most its limit, the end not counted."""
    log_probs = decoder.first()
    device, count = log_probs.device, len(limits)
    # Of every sentence: its best finished hypothesis.
    results = torch.full((count, max(limits)), spelling.end, device=device)
    # Of the sentences still searched: [sentences], and [sentences, hypotheses, ...].
    sentences = torch.arange(count, device=device)
    room = torch.tensor(limits, device=device)[:, None]
    best = torch.full((count,), -math.inf, device=device)
    scores = torch.zeros(count, 1, device=device)
    history = torch.zeros(count, 1, 0, dtype=torch.long, device=device)
    progress = tracker.start if tracker else None

    for step in range(max(limits) + 1):
        divisor = (step + 1) ** length_penalty
        endings = scores + log_probs[..., spelling.end]
        log_probs[..., spelling.end] = -math.inf
        gains, tokens = best_tokens(log_probs, beam)  # [sentences, hypotheses, candidates]
        if tracker and progress:
            unmet = tracker.remaining(progress) > 0
            wants = (endings - scores > gains[..., 0]) & unmet
            scores = scores - wants * KNOBS["late"]
            endings.masked_fill_(unmet, -math.inf)
            gains, tokens = with_proposals(
                gains, tokens, tracker.proposals(progress), log_probs, spelling
            )
            progress = tracker.advance(progress, tokens)
            remaining = tracker.remaining(progress).flatten(1)
        else:
            remaining = torch.zeros_like(tokens).flatten(1)
        totals = (scores[..., None] + gains).flatten(1)
        totals.masked_fill_(remaining >= room - step, -math.inf)

        # As in any beam search, an ending counts if it is among the best of its bank.
        ending, ender = endings.max(1)
        rivals = ((totals > ending[:, None]) & (remaining == 0)).sum(1)
        better = (rivals < beam) & (ending / divisor > best)
        best = torch.where(better, ending / divisor, best)
        ended = history.take_along_dim(ender[:, None, None], 1)[:, 0]
        results[sentences, :step] = ended.where(better[:, None], results[sentences, :step])

        if tracker:
            totals, order = totals.sort(dim=1, descending=True, stable=True)
            allocate = fill_grid if grid else share_beam
            scores, chosen = allocate(totals, remaining.gather(1, order), beam)
            chosen = order.gather(1, chosen)
        else:
            scores, chosen = totals.topk(min(beam, totals.size(1)))
        origins, tokens = chosen // tokens.size(2), tokens.flatten(1).gather(1, chosen)
        history = torch.cat([history.take_along_dim(origins[..., None], 1), tokens[..., None]], 2)
        if progress:
            progress = Progress(
                progress.states.flatten(1, 2).take_along_dim(chosen[..., None], 1),
                progress.last.flatten(1).gather(1, chosen),
            )

        going = (scores.amax(1) / divisor > best).nonzero()[:, 0]
        if not len(going):
            break
        kept = going if len(going) < len(sentences) else None
        if kept is not None:
            sentences, room, best, scores, history, origins, tokens = (
                tensor[kept] for tensor in (sentences, room, best, scores, history, origins, tokens)
            )
            progress = progress and Progress(progress.states[kept], progress.last[kept])
        log_probs = decoder.next(
            tokens.where(tokens < spelling.size, spelling.unknown), origins, kept
        )
    return [[token for token in row if token != spelling.end] for row in results.tolist()]

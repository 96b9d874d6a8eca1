"""The one search: plain, with dynamic beam allocation, or on a grid."""

import math
from typing import Protocol

import torch
from torch import Tensor

from yakugo_baselines.search.banks import UNSEEN_TERMS, Pace, fill_grid, hopeless, share_beam
from yakugo_baselines.search.candidates import best_tokens, with_proposals
from yakugo_baselines.search.merging import outrun
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.steering import Steering
from yakugo_baselines.search.tracker import TermStates, TermTracker

_OVERRUN_COST = 10.0
"""What a hypothesis pays for each step at which it would end but lacks a term. Without it, the
cheapest place for a term is often after the full stop. From the first such step it may write only
its terms, since anything else would be filler."""


class Decoder(Protocol):
    """A model at work on one batch. It gives log-probabilities [sentences, hypotheses, tokens]."""

    def first(self) -> Tensor:
        """Those of the first token, for one empty hypothesis of each sentence."""

    def next(self, tokens: Tensor, origins: Tensor, kept: Tensor | None) -> Tensor:
        """Keep the sentences `kept` (all if None), and extend hypotheses `origins` by `tokens`.

        The end token marks an empty place in the beam, for which any finite numbers will do.
        """


class BeamSearch:
    """One batch. Each sentence's output has at most its limit of tokens, the end not counted.

    If it `prunes`, a hypothesis that falls far behind, or follows a better one to the same words,
    leaves its place in the beam empty.
    With `steering`, a sentence may find no output, and its mean then stays at -inf.
    """

    def __init__(
        self,
        spelling: Spelling,
        limits: Tensor,
        beam: int,
        tracker: TermTracker | None = None,
        grid: bool = False,
        pace: Pace = UNSEEN_TERMS,
        prunes: bool = False,
        steering: Steering | None = None,
    ) -> None:
        self._spelling, self._beam, self._tracker = spelling, beam, tracker
        self._grid, self._pace, self._prunes, self._steering = grid, pace, prunes, steering
        count, device = len(limits), limits.device
        self._outputs = torch.full((count, int(limits.max())), spelling.end, device=device)
        self.means = torch.full((count,), -math.inf, device=device)
        """Each output's mean log-probability for a token."""
        # The rest has a row for each sentence that is still searched.
        self._sentences = torch.arange(count, device=device)
        self._limits = limits[:, None]
        self._overrun = torch.zeros(count, 1, dtype=torch.bool, device=device)
        self._scores = torch.zeros(count, 1, device=device)  # [sentences, hypotheses]
        self._history = limits.new_zeros(count, 1, 0)  # [sentences, hypotheses, steps]
        self._trail = self._scores.new_zeros(count, 1, 0)  # The score after each, if it prunes.
        self._progress = tracker.start if tracker else None
        # How many term tokens each hypothesis has still to write.
        self._remaining = (
            tracker.remaining(tracker.start) if tracker else limits.new_zeros(count, 1)
        )
        if steering:
            self._remaining = self._remaining + steering.needs()

    @torch.inference_mode()
    def run(self, decoder: Decoder) -> list[list[int]]:
        spelling, log_probs = self._spelling, decoder.first()
        while True:
            origins, promising = self._advance(log_probs)
            going, kept = promising.nonzero()[:, 0], None
            if not (count := len(going)):
                break
            if count < len(promising):  # The last fill the gaps, so that few caches move.
                kept = torch.arange(count, device=going.device)
                kept[~promising[:count]] = going[going >= count]
                self._keep(kept)
                origins = origins[kept]
            tokens = self._history[..., -1].where(self._scores.isfinite(), spelling.end)
            log_probs = decoder.next(spelling.as_seen(tokens), origins, kept)
        return [[token for token in row if token != spelling.end] for row in self._outputs.tolist()]

    def _advance(self, log_probs: Tensor) -> tuple[Tensor, Tensor]:
        """One step. Gives each new hypothesis's origin, and which sentences may yet do better."""
        step, end = self._history.size(2), self._spelling.end
        endings, unmet = log_probs[..., end].clone(), self._remaining > 0
        log_probs[..., end] = -math.inf
        steering, progress = self._steering, None
        if steering:
            endings -= steering.ending_costs()
        best = steering.candidates if steering else best_tokens
        gains, tokens = best(log_probs, self._beam)  # [sentences, hypotheses, candidates]
        would_end = unmet & (endings > gains[..., 0])
        scores, overrun = (
            self._scores - _OVERRUN_COST * would_end,
            would_end | unmet & self._overrun,
        )
        if self._tracker or steering:
            gains, tokens, remaining, progress = self._constrained(gains, tokens, log_probs)
            gains.masked_fill_(
                overrun[..., None] & (remaining >= self._remaining[..., None]), -math.inf
            )
            remaining = remaining.flatten(1)
        else:
            remaining = torch.zeros_like(tokens).flatten(1)
        # Only candidates that leave room for their terms go on: so every term is met in time.
        totals = (scores[..., None] + gains).flatten(1)
        totals.masked_fill_(remaining >= self._limits - step, -math.inf)
        if steering:
            steering.limit_risks(totals, self._beam)
        rivals = totals.masked_fill(remaining > 0, -math.inf)
        self._finish((scores + endings).masked_fill_(unmet, -math.inf), rivals)

        price = self._pace.price(step / self._limits)
        if not (self._tracker or steering):
            chosen = totals.topk(min(self._beam, totals.size(1))).indices
        elif self._grid:
            chosen = fill_grid(totals, remaining, self._beam)
        else:
            chosen = share_beam(totals, remaining, self._beam, price, self._pace.crowding)
        if steering:  # A prefix leaves few hypotheses, and empty places would cost as much.
            chosen = chosen[:, : max(1, int(totals.isfinite().sum(1).max()))]
        origins, written = chosen // tokens.size(2), tokens.flatten(1).gather(1, chosen)
        history = self._history.take_along_dim(origins[..., None], 1)
        self._history = torch.cat([history, written[..., None]], 2)
        self._scores, self._remaining = totals.gather(1, chosen), remaining.gather(1, chosen)
        if self._prunes:
            self._prune(origins)
        self._overrun = overrun.gather(1, origins)
        self._progress = progress and progress.choose(chosen)
        if steering:
            steering.choose(chosen, self._scores)
        prospects = self._scores - price.clamp(min=0) * self._remaining
        return origins, prospects.amax(1) / (step + 1) > self.means[self._sentences]

    def _constrained(
        self, gains: Tensor, tokens: Tensor, log_probs: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, TermStates | None]:
        """The candidates with those that the constraints propose, and what each leaves to write."""
        tracker, steering, progress = self._tracker, self._steering, self._progress
        proposals = [tracker.proposals(progress)] if tracker and progress else []
        proposals += [steering.proposals()] if steering else []
        gains, tokens = with_proposals(
            gains, tokens, torch.cat(proposals, -1), log_probs, self._spelling
        )
        remaining = steering.advance(gains, tokens) if steering else torch.zeros_like(tokens)
        if tracker and progress:
            progress = tracker.advance(progress, tokens)
            remaining += tracker.remaining(progress)
        return gains, tokens, remaining, progress

    def _prune(self, origins: Tensor) -> None:
        self._scores.masked_fill_(hopeless(self._scores, self._remaining, self._beam), -math.inf)
        if not self._steering:  # whose hypotheses may differ in more than their last words
            trail = self._trail.take_along_dim(origins[..., None], 1)
            self._trail = torch.cat([trail, self._scores[..., None]], 2)
            self._scores.masked_fill_(
                outrun(self._history, self._trail, self._remaining), -math.inf
            )

    def _finish(self, endings: Tensor, rivals: Tensor) -> None:
        """As in any beam search, an ending counts only if it is among the best of its bank."""
        step = self._history.size(2)
        score, hypothesis = endings.max(1)
        mean, best = score / (step + 1), self.means[self._sentences]
        better = ((rivals > score[:, None]).sum(1) < self._beam) & (mean > best)
        self.means[self._sentences] = mean.where(better, best)
        tokens = self._history.take_along_dim(hypothesis[:, None, None], 1)[:, 0]
        before = self._outputs[self._sentences, :step]
        self._outputs[self._sentences, :step] = tokens.where(better[:, None], before)

    def _keep(self, kept: Tensor) -> None:
        self._sentences, self._limits = self._sentences[kept], self._limits[kept]
        self._overrun, self._scores = self._overrun[kept], self._scores[kept]
        self._remaining, self._history = self._remaining[kept], self._history[kept]
        self._trail = self._trail[kept]
        if self._steering:
            self._steering.keep(kept)
        if self._progress:
            self._progress = TermStates(self._progress.states[kept], self._progress.last[kept])

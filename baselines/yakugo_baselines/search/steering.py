"""The guides of a batch's sentences, as the search asks them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from yakugo_baselines.search.candidates import best_tokens
from yakugo_baselines.search.guide import Guide, Standing
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.tracker import NO_TOKEN

_SPARES_FOR_A_BAN = 4
"""More candidates, since a ban may take several of the best: a word's cases, or longer pieces."""
_NEVER = 1 << 30
"""A need that no length limit leaves room for."""


class _Hypothesis(NamedTuple):
    written: bytes
    standing: Standing
    token: int = NO_TOKEN
    cost: float = 0.0
    """Its last token, and what that paid beyond the model's log-probability."""


class Steering:
    """Call `candidates`, `proposals`, `advance`, `limit_risks` and `choose` at each step."""

    def __init__(self, guides: Sequence[Guide], spelling: Spelling, device: torch.device) -> None:
        self._guides, self._spelling, self._device = list(guides), spelling, device
        starts = (guide.judge(b"") for guide in guides)
        self._beams = [[start and _Hypothesis(b"", start)] for start in starts]
        self._candidates = self._beams

    def needs(self) -> Tensor:
        """Those of the latest candidates: [sentences, candidates]."""
        rows = [[one.standing.need if one else _NEVER for one in row] for row in self._candidates]
        return torch.tensor(rows, dtype=torch.long, device=self._device)

    def candidates(self, log_probs: Tensor, beam: int) -> tuple[Tensor, Tensor]:
        """Each hypothesis's best tokens. Inside a prefix, the best of those that finish it."""
        counts = [beam + _SPARES_FOR_A_BAN * len(guide.bans) for guide in self._guides]
        gains, tokens = best_tokens(log_probs, max(counts))
        for row, (guide, count) in enumerate(zip(self._guides, counts, strict=True)):
            for place, one in enumerate(self._beams[row]):
                if one and one.standing.in_prefix:
                    gains[row, place] = -math.inf
                    if crossings := guide.prefix.crossings(one.written):
                        allowed = tokens.new_tensor(crossings)
                        best = log_probs[row, place, allowed].topk(min(count, len(allowed)))
                        gains[row, place, : len(best.values)] = best.values
                        tokens[row, place, : len(best.values)] = allowed[best.indices]
            gains[row, :, count:] = -math.inf
        return gains, tokens

    def ending_costs(self) -> Tensor:
        """[sentences, hypotheses]"""
        rows = [
            [math.inf if one and one.standing.in_prefix else guide.ending_cost for one in beam]
            for guide, beam in zip(self._guides, self._beams, strict=True)
        ]
        return torch.tensor(rows, device=self._device)

    def proposals(self) -> Tensor:
        """Tokens [sentences, hypotheses, any] that go on with the prefix or the next pick."""
        rows = [[one.standing.proposals if one else () for one in beam] for beam in self._beams]
        most = max(len(tokens) for row in rows for tokens in row)
        padded = [[[*tokens, *[NO_TOKEN] * (most - len(tokens))] for tokens in row] for row in rows]
        return torch.tensor(padded, dtype=torch.long, device=self._device)

    def advance(self, gains: Tensor, tokens: Tensor) -> Tensor:
        """What each hypothesis would need after each of its `tokens` [..., candidates].

        Their `gains` lose what the guide charges, in place.
        """
        possible = tokens.where(gains.isfinite(), NO_TOKEN).tolist()
        self._candidates = [
            [
                self._extended(guide, one, token) if one and token != NO_TOKEN else None
                for one, following in zip(beam, row, strict=True)
                for token in following
            ]
            for guide, beam, row in zip(self._guides, self._beams, possible, strict=True)
        ]
        costs = [[one.cost if one else 0.0 for one in row] for row in self._candidates]
        gains -= gains.new_tensor(costs).view_as(gains)
        return self.needs().view_as(tokens)

    def limit_risks(self, totals: Tensor, beam: int) -> None:
        """Most that end in a banned word will die, so they get at most half the beam. In place."""
        rows = [[bool(one and one.standing.at_risk) for one in row] for row in self._candidates]
        if any(map(any, rows)):
            at_risk = torch.tensor(rows, device=self._device)
            best = totals.where(at_risk, -math.inf).topk(min(beam // 2, totals.size(1))).indices
            totals.masked_fill_(at_risk.scatter(1, best, False), -math.inf)

    def choose(self, chosen: Tensor, scores: Tensor) -> None:
        places = chosen.where(scores.isfinite(), -1).tolist()
        self._beams = [
            [row[place] if place >= 0 else None for place in beam]
            for row, beam in zip(self._candidates, places, strict=True)
        ]

    def keep(self, kept: Tensor) -> None:
        rows = kept.tolist()
        self._guides = [self._guides[row] for row in rows]
        self._beams = [self._beams[row] for row in rows]

    def _extended(self, guide: Guide, one: _Hypothesis, token: int) -> _Hypothesis | None:
        written = one.written + self._spelling.pieces[token]
        if not (standing := guide.judge(written)):
            return None
        cost = guide.cost(one.standing, standing, (one.token, token))
        return _Hypothesis(written, standing, token, cost)

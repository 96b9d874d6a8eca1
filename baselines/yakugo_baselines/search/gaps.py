"""The many ways from a prefix to a pick, or to the end: the alternatives for a phrase."""

import math

import torch
from torch import Tensor

from yakugo_baselines.search.beam import BeamSearch, Decoder


class GapSearch(BeamSearch):
    """For one sentence. It goes on to its limit, and notes each hypothesis that needs no more."""

    def ways(self, decoder: Decoder, to_end: bool) -> list[tuple[float, list[int]]]:
        """Each one's log-probability and tokens. It stops at its pick, unless `to_end`."""
        self._to_end = to_end
        self._ways: list[tuple[float, list[int]]] = []
        self.run(decoder)
        return self._ways

    def _advance(self, log_probs: Tensor) -> tuple[Tensor, Tensor]:
        end = self._spelling.end
        scores = self._scores + log_probs[..., end] if self._to_end else self._scores
        arrived = (self._remaining == 0) & scores.isfinite()
        self._ways += zip(scores[arrived].tolist(), self._history[arrived].tolist(), strict=True)
        if not self._to_end:
            self._scores = torch.where(arrived, -math.inf, self._scores)
        log_probs[..., end] = -math.inf
        return super()._advance(log_probs)

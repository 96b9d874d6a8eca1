"""The training loop: it runs for a time budget, keeps the best model, and resumes after a kill."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.training.batches import Batches, Place
from yakugo_baselines.training.checkpoint import Checkpoint
from yakugo_baselines.training.pairs import Pairs
from yakugo_baselines.training.presets import Preset

_VALIDATIONS = 5
_CHECKPOINT_SECONDS = 120
# The learning rate rises until either of these is reached, and falls to zero as the budget ends.
_WARM_UP_STEPS, _WARM_UP_SHARE = 100, 0.05
_DECAYING_SHARE = 0.7


Learner = TypeVar("Learner", Model, Pretrained)


@dataclass
class Tally:
    seconds: float = 0.0
    steps: int = 0
    examples: int = 0
    pieces: int = 0
    loss: float = 0.0
    """Per piece, averaged over the latest steps."""
    scores: list[float] = field(default_factory=list)
    """Each validation's Exact+BLEU."""


@dataclass(frozen=True)
class Objective(ABC, Generic[Learner]):
    """What is learned: translating, editing, or reading terms."""

    model: Learner
    pairs: Pairs
    preset: Preset
    progress: Tally = field(default_factory=Tally, kw_only=True)

    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Muon (Jordan et al. 2024) for the hidden matrices, and Adam for the rest."""
        hidden: list[nn.Parameter] = []
        others: list[nn.Parameter] = []
        for name, parameter in self.model.network.named_parameters():
            in_layer = name.startswith(("encoder.", "decoder.", "pointer."))
            (hidden if in_layer and parameter.ndim == 2 else others).append(parameter)
        return [
            torch.optim.Muon(hidden, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        ]

    @abstractmethod
    def draw(self, index: int, random: Random) -> Any:
        """A fresh example of this pair, or None if it gives none."""

    @abstractmethod
    def loss(self, batch: list[Any]) -> tuple[Tensor, int]:
        """The summed loss, and how many pieces it is summed over."""


@dataclass(frozen=True)
class Budget:
    seconds: float
    steps: int | None = None

    def spent(self, progress: Tally) -> float:
        """The share that is used up, of the limit that comes first."""
        by_steps = progress.steps / self.steps if self.steps else 0
        return min(1.0, max(progress.seconds / self.seconds, by_steps))


class Trainer:
    def __init__(
        self, objective: Objective, checkpoint: Checkpoint, folder: Path, seed: int
    ) -> None:
        preset = objective.preset
        self.objective, self.preset, self.folder = objective, preset, folder
        self.network = objective.model.network
        self.batches = Batches(
            len(objective.pairs), objective.draw, preset.batch_pieces, seed, preset.easy_pools
        )
        self.optimisers = objective.optimisers()
        self.progress, self.place = objective.progress, Place()
        self.checkpoint = replace(checkpoint, state={})
        if checkpoint.state:
            self._restore(checkpoint.state)

    def run(
        self, budget: Budget, validate: Callable[[], float], keep: Callable[[], None]
    ) -> Iterator[Tally]:
        """Train until the budget is spent, reporting after each step. `keep` saves a best model."""
        progress, stream = self.progress, self.batches.after(self.place)
        started, saved = time.monotonic() - progress.seconds, -math.inf
        while (spent := budget.spent(progress)) < 1 or not progress.scores:
            batches, places = zip(*islice(stream, self.preset.batches_per_step), strict=True)
            warmth = min(1, max((progress.steps + 1) / _WARM_UP_STEPS, spent / _WARM_UP_SHARE))
            coolness = min(1, (1 - spent) / _DECAYING_SHARE)
            self._step(batches, self.preset.learning_rate * warmth * coolness)
            self.place, progress.seconds = places[-1], time.monotonic() - started
            now = budget.spent(progress)
            is_due = now == 1 or int(now * _VALIDATIONS) > int(spent * _VALIDATIONS)
            if is_due:
                self._validate(validate, keep)
            if is_due or progress.seconds - saved > _CHECKPOINT_SECONDS:
                self._save_checkpoint()
                saved = progress.seconds
            yield progress

    def _step(self, batches: tuple[list[Any], ...], learning_rate: float) -> None:
        self.network.train()
        device, total, pieces = self.network.device, 0.0, 0
        for batch in batches:
            with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
                loss, count = self.objective.loss(batch)
            # A constant divisor weighs every piece alike, whichever batch it is in.
            (loss / (self.preset.batch_pieces * len(batches))).backward()
            total, pieces = total + loss.item(), pieces + count
        if nn.utils.clip_grad_norm_(self.network.parameters(), 1.0).isfinite():
            for optimiser in self.optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = learning_rate * group.get("scale", 1)
                optimiser.step()
        self.network.zero_grad()
        progress = self.progress
        progress.steps += 1
        progress.examples += sum(map(len, batches))
        progress.pieces += pieces
        progress.loss += (total / pieces - progress.loss) / min(progress.steps, 30)

    def _validate(self, validate: Callable[[], float], keep: Callable[[], None]) -> None:
        self.network.eval()
        self.progress.scores.append(validate())
        if self.progress.scores[-1] == max(self.progress.scores):
            keep()

    def _save_checkpoint(self) -> None:
        state = {
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "progress": asdict(self.progress),
            "place": asdict(self.place),
        }
        replace(self.checkpoint, state=state).save(self.folder)

    def _restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        for optimiser, stored in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(stored)
        vars(self.progress).update(state["progress"])
        self.place = Place(**state["place"])


def has_fast_bfloat16(device: torch.device) -> bool:
    """Where it is only emulated, mixed precision is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()

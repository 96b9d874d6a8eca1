"""Everything needed to go on training after a kill."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch

from yakugo.messages import InputError, naming
from yakugo_learned.writing import replacing

NAME = "checkpoint.pt"


@dataclass
class Checkpoint:
    settings: dict[str, Any]
    """By option: what a later run must repeat, if it is to go on from here."""
    vocabulary: bytes
    state: dict[str, Any] = field(default_factory=dict)
    """The trainer's own."""

    @classmethod
    def find(cls, folder: Path, settings: dict[str, Any]) -> Self | None:
        """The folder's checkpoint, or None if the folder is free for a new model."""
        with naming(folder):
            if not (folder / NAME).exists():
                if any(path.suffix != ".partial" for path in folder.glob("*")):
                    raise InputError(
                        "This folder is not empty, and has no checkpoint to go on from. "
                        "Choose another, or move it away."
                    )
                return None
            try:
                found = cls(**torch.load(folder / NAME, map_location="cpu", weights_only=True))
            except Exception as error:  # torch has many errors for a broken file.
                raise InputError("Its checkpoint is damaged. Train in another folder.") from error
            for option, value in settings.items():
                if found.settings.get(option) != value:
                    raise InputError(
                        "Training here began with another {option}. Give the same one to go on, "
                        "or choose another folder.",
                        option=option,
                    )
            return found

    def save(self, folder: Path) -> None:
        with replacing(folder / NAME) as file:
            torch.save(vars(self), file)

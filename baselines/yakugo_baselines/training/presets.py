"""Model sizes, each with the training settings that suit it."""

from dataclasses import dataclass, replace

from yakugo.messages import InputError
from yakugo_baselines.model.config import Shape


@dataclass(frozen=True)
class Preset:
    name: str
    shape: Shape
    vocabulary_size: int
    learning_rate: float
    batch_pieces: int
    """Source and target pieces in one pass, padding included."""
    batches_per_step: int
    label_smoothing: float = 0.0
    longest: int = 128
    """A pair with more pieces than this on either side is left out."""
    easy_pools: int = 30

    def for_editor(self) -> "Preset":
        """A post-editor starts from trained layers, so it takes more and gentler steps.

        Its edits are local, so short sentences teach it as much for less.
        """
        return replace(
            self,
            learning_rate=self.learning_rate / 3,
            batches_per_step=-(-self.batches_per_step // 3),
            longest=self.longest // 2,
            easy_pools=0,
        )


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("tiny", Shape(64, 2, 128, 1, 1), 4_000, 8e-3, 1_500, 1),
        Preset("cpu", Shape(256, 4, 1024, 3, 2), 10_000, 3e-3, 1_500, 5),
        Preset("small", Shape(384, 6, 1536, 6, 2, 0.1), 10_000, 2e-3, 32_000, 1, 0.1, 200),
        Preset("base", Shape(512, 8, 2048, 6, 6, 0.1), 16_000, 1.5e-3, 25_000, 2, 0.1, 200),
        Preset("big", Shape(1024, 16, 4096, 6, 6, 0.3), 32_000, 1e-3, 16_000, 4, 0.1, 200),
    )
}

TUNING = Preset("tuning", PRESETS["tiny"].shape, 10_000, 2e-3, 1_000, 1, easy_pools=0)
"""For a pretrained model, which has its own shape. The rate is a share of each weight's size."""


def find_preset(name: str) -> Preset:
    try:
        return PRESETS[name.lower()]
    except KeyError:
        raise InputError(
            "There is no preset “{name}”. Choose from {names}.", name=name, names=", ".join(PRESETS)
        ) from None

"""Reference systems for restricted translation, in PyTorch.

This package and its `systems` import without torch; `Translator` loads it when asked for.
"""

from typing import TYPE_CHECKING, Any

from yakugo_baselines.systems import SYSTEMS, require_torch

if TYPE_CHECKING:
    from yakugo_baselines.translator import Translation, Translator

__all__ = ["SYSTEMS", "Translation", "Translator"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require_torch()
    from yakugo_baselines import translator

    return getattr(translator, name)

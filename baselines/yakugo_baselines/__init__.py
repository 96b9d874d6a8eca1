"""Reference systems for restricted translation, in PyTorch.

This package imports without torch, which is loaded with the first model that needs it.
"""

from typing import TYPE_CHECKING, Any

from yakugo_baselines.constraints import Constraints
from yakugo_baselines.systems import SYSTEMS

if TYPE_CHECKING:
    from yakugo_baselines.translator import Translation, Translator

__all__ = ["SYSTEMS", "Constraints", "Translation", "Translator"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from yakugo_baselines import translator

    return getattr(translator, name)

"""Metrics that need PyTorch. Importing this package does not import it; most of its modules do."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yakugo_learned.estimation.estimating import estimate as estimate
    from yakugo_learned.estimation.estimator import Estimator as Estimator
    from yakugo_learned.estimation.example_files import read_examples as read_examples
    from yakugo_learned.estimation.examples import Example as Example
    from yakugo_learned.estimation.head import Head as Head
    from yakugo_learned.estimation.training import train as train

_MODULES = {
    "estimate": "estimating",
    "Estimator": "estimator",
    "read_examples": "example_files",
    "Example": "examples",
    "Head": "head",
    "train": "training",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.estimation.{_MODULES[name]}"), name)

"""Scores, rankings and correlations for restricted translation.

Each name is imported on first use, so that no command pays for another's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yakugo.correlation.correlate import correlate as correlate
    from yakugo.correlation.rated_outputs import score_rated as score_rated
    from yakugo.correlation.reading import read_systems as read_systems
    from yakugo.messages import InputError as InputError
    from yakugo.metrics.scorer import Scorer as Scorer
    from yakugo.post_edits.system import hter as hter
    from yakugo.ratings.ranking import rank as rank
    from yakugo.ratings.reading import read_ratings as read_ratings
    from yakugo.scoring import score as score
    from yakugo.terms import TermRule as TermRule

__version__ = "0.2.0"

_MODULES = {
    "score": "scoring",
    "Scorer": "metrics.scorer",
    "TermRule": "terms",
    "hter": "post_edits.system",
    "rank": "ratings.ranking",
    "read_ratings": "ratings.reading",
    "correlate": "correlation.correlate",
    "read_systems": "correlation.reading",
    "score_rated": "correlation.rated_outputs",
    "InputError": "messages",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'yakugo' has no attribute {name!r}")
    return getattr(import_module(f"yakugo.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

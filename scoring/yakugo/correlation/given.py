"""Systems as a Python caller gives them: read from a file, or as a data frame."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from yakugo.correlation.results import ScoredSystem
from yakugo.correlation.segments import Systems
from yakugo.formats.frames import FRAME, as_csv, is_frame
from yakugo.messages import InputError, naming

if TYPE_CHECKING:
    from pandas import DataFrame

    Given: TypeAlias = DataFrame | Iterable[ScoredSystem]


def as_systems(
    given: "Given", human: str, metrics: Sequence[str], track: str | None
) -> list[ScoredSystem]:
    if is_frame(given):
        from yakugo.correlation.reading import parse_systems

        with naming(FRAME):
            return parse_systems(as_csv(given), human, metrics=metrics, track=track)
    systems: list[Any] = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(s, ScoredSystem) and isinstance(s.metrics, Mapping) for s in systems):
        raise InputError(
            "Give systems as read_systems returns them, or as a data frame with a row for each."
        )
    if metrics or track:
        raise InputError("Only a data frame has columns to choose. Name them to read_systems.")
    return given if isinstance(given, Systems) else systems

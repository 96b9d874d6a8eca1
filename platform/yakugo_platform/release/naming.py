"""File names from users' names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

LONGEST = 56
"""In characters of up to four bytes, which leaves room for a number and an extension in 255."""
_WINDOWS_DEVICES = (
    *("con", "prn", "aux", "nul"),
    *(f"{port}{number}" for port in ("com", "lpt") for number in range(10)),
)


class Names:
    """Gives names that are safe on any system and in a shell, and distinct even without case."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(map(_folded, (*_WINDOWS_DEVICES, *reserved)))

    def new(self, wanted: str) -> str:
        stem = safe(wanted) or "unnamed"
        candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
        name = next(name for name in candidates if _folded(name) not in self._taken)
        self._taken.add(_folded(name))
        return name


def safe(text: str) -> str:
    """Its letters and digits, with a hyphen for each run of anything else."""
    return re.sub(r"\W+", "-", unicodedata.normalize("NFKC", text))[:LONGEST].strip("-")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())

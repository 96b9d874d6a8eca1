"""What a file of sentences holds, whatever its format."""

from typing import Literal, NamedTuple

Role = Literal["reference", "output"]


class Contents(NamedTuple):
    translations: dict[str, list[str]]
    """By translator or system. A format that names neither has one, under the empty string."""
    sources: list[str] | None = None


def untitled(lines: list[str], sources: list[str] | None = None) -> Contents:
    return Contents({"": lines}, sources)

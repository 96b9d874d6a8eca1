"""What a file of sentences holds, whatever its format."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Contents:
    """Sentences in the language that was asked for, by the role that they could play."""

    references: list[list[str]]
    outputs: dict[str, list[str]]
    """By system name, which is empty where the format has none."""
    sources: list[str] | None = None
    """The sentences in the other language, if the file has them."""


def untitled(lines: list[str], sources: list[str] | None = None) -> Contents:
    """Translations that may be a reference or an output: the format does not say."""
    return Contents([lines], {"": lines}, sources)

"""A system's output, read and checked without the reference."""

from collections.abc import Sequence
from typing import NamedTuple

from yakugo.files import decode, fit_length, split_lines
from yakugo.messages import Message, naming


class Output(NamedTuple):
    lines: list[str]
    warnings: list[Message]


def read_output(
    data: bytes,
    name: str,
    sources: Sequence[str] | None,
    terms: Sequence[Sequence[str]],
    language: str,
    *,
    source_language: str | None = None,
    encoding: str = "utf-8",
) -> Output:
    """One line for each sentence, or an InputError. `language` is the output's."""
    with naming(name):
        return Output(fit_length(split_lines(decode(data, encoding)), len(terms)), [])

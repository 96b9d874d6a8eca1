"""Text files: one sentence a line."""

import unicodedata
from os import PathLike
from pathlib import Path
from typing import TypeVar

from yakugo.messages import InputError, naming

FilePath = str | PathLike[str]
Entry = TypeVar("Entry")


def read_bytes(path: FilePath) -> bytes:
    with naming(path):
        try:
            return Path(path).read_bytes()
        except OSError as error:
            raise InputError("Cannot read it: {cause}.", cause=str(error.strerror)) from error


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """The text of a file in Unicode NFC, without its byte-order mark."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            "Line {line} is not valid {encoding}. Save the file as UTF-8, or name its encoding.",
            line=data.count(b"\n", 0, error.start) + 1,
            encoding=encoding,
        ) from error
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def split_lines(text: str) -> list[str]:
    """Stripped lines. Unlike `str.splitlines`, only LF and CRLF end one."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.strip() for line in lines]


def read_lines(path: FilePath, encoding: str = "utf-8") -> list[str]:
    with naming(path):
        return split_lines(decode(read_bytes(path), encoding))


def fit_length(entries: list[Entry], expected: int) -> list[Entry]:
    """Drop blank entries beyond the test set's length, and refuse any other difference."""
    found = len(entries)
    while found > expected and not entries[found - 1]:
        found -= 1
    check_length(found, expected)
    return entries[:found]


def check_length(found: int, expected: int) -> None:
    if found != expected:
        raise InputError(
            "It has {found} sentences, but the test set has {expected}.",
            found=found,
            expected=expected,
        )

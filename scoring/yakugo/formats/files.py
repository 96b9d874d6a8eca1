"""Text files: one sentence a line."""

import codecs
import re
import unicodedata
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from yakugo.limits import (
    MAX_FILE_BYTES,
    check_combining_marks,
    check_file_size,
    check_length,
    check_line_count,
    check_sentences,
)
from yakugo.messages import InputError, naming

FilePath = str | PathLike[str]
Entry = TypeVar("Entry")

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# Python's codecs for escapes, which no text file is saved in.
_NOT_ENCODINGS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_SIGNATURES = {
    b"PK\x03\x04": "ZIP",
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\x00": "xz",
    b"%PDF-": "PDF",
    b"{\\rtf1": "RTF",
    b"\xd0\xcf\x11\xe0": "Microsoft Office",
}


class File(NamedTuple):
    """A file's name, for messages, and its contents."""

    name: str
    data: bytes

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """Past the size limit, the rest is left unread: whatever parses the file refuses it."""
        return cls(str(path), read_bytes(path, MAX_FILE_BYTES + 1))


def read_bytes(path: FilePath, most: int = -1) -> bytes:
    with naming(path):
        try:
            with Path(path).open("rb") as file:
                return file.read(most)
        except OSError as error:
            raise InputError("Cannot read it: {cause}.", cause=str(error.strerror)) from error


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """The text of a file in Unicode NFC, without its byte-order mark."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(
                "It is a {kind} file, not text. Unpack it, or save it as plain text in UTF-8.",
                kind=kind,
            )
    _check_encoding(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and error.start == 0:
            raise InputError(
                "Line 1 starts with the mark of UTF-16. "
                "Save the file as UTF-8, or name its encoding: utf-16."
            ) from error
        raise InputError(
            "Line {line} is not valid {encoding}. Save the file as UTF-8, or name its encoding.",
            line=data.count(b"\n", 0, error.start) + 1,
            encoding=encoding.upper(),
        ) from error
    if (place := text.find("\0")) >= 0:
        raise InputError(
            "Line {line} has a NUL character, so the file is binary, damaged or in UTF-16. "
            "Save it as plain text in UTF-8.",
            line=text.count("\n", 0, place) + 1,
        )
    return _normalize(text.removeprefix("\ufeff"))


def _normalize(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    check_combining_marks(text)
    return unicodedata.normalize("NFC", text)


def _check_encoding(encoding: str) -> None:
    try:
        is_known = "a".encode(encoding).decode(encoding) == "a"
    except (LookupError, ValueError):
        is_known = False
    if not is_known or codecs.lookup(encoding).name in _NOT_ENCODINGS:
        raise InputError(
            "“{encoding}” is not an encoding. Use one such as utf-8, shift_jis or utf-16.",
            encoding=encoding,
        )


def decode_limited(data: bytes, encoding: str = "utf-8") -> str:
    """`decode`, for a test set's files and for outputs."""
    check_file_size(len(data))
    return decode(data, encoding)


def split_lines(text: str) -> list[str]:
    """Stripped lines. Unlike `str.splitlines`, only LF and CRLF end one."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.strip() for line in lines]


def split_sentences(text: str) -> list[str]:
    """`split_lines`, within the limits of a test set."""
    check_line_count(text)
    lines = split_lines(text)
    check_sentences(lines)
    return lines


def one_line(text: str) -> str:
    """A string from XML or JSON, whose escapes can hide anything, as a text file would give it."""
    if _NOT_TEXT.search(text):
        raise InputError("It holds a NUL or half of a surrogate pair. Neither is text.")
    return _normalize(text.replace("\r\n", " ").replace("\n", " ")).strip()


def read_lines(path: FilePath, encoding: str = "utf-8") -> list[str]:
    with naming(path):
        return split_lines(decode(read_bytes(path), encoding))


def drop_trailing_blanks(entries: list[Entry], expected: int) -> list[Entry]:
    """The entries without those blank ones that lie beyond the test set's length."""
    found = len(entries)
    while found > expected and not entries[found - 1]:
        found -= 1
    return entries[:found]


def fit_length(entries: list[Entry], expected: int) -> list[Entry]:
    """Drop blank entries beyond the test set's length, and refuse any other difference."""
    entries = drop_trailing_blanks(entries, expected)
    check_length(len(entries), expected)
    return entries

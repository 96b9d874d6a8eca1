"""Text files: one sentence a line."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self, TypeVar

from yakugo.limits import (
    MAX_FILE_BYTES,
    check_combining_marks,
    check_file_size,
    check_line_count,
    check_sentences,
)
from yakugo.messages import InputError, naming

FilePath = str | PathLike[str]
Entry = TypeVar("Entry")

STANDARD_INPUT = "-"
ZIP, GZIP, XZ, OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xfd7zXZ\x00", b"\xd0\xcf\x11\xe0"
"""How such files start."""

_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# Python's codecs for escapes, which no text file is saved in.
_NOT_ENCODINGS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_SIGNATURES = {
    ZIP: "ZIP",
    GZIP: "gzip",
    XZ: "xz",
    b"%PDF-": "PDF",
    b"{\\rtf1": "RTF",
    OFFICE: "Microsoft Office",
}


class File(NamedTuple):
    """A file's name, for messages, and its contents."""

    name: str
    data: bytes

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """Past the size limit, the rest is left unread: whatever parses the file refuses it."""
        return cls(name_of(path), read_bytes(path, MAX_FILE_BYTES + 1))


def name_of(path: FilePath) -> str:
    return "stdin" if str(path) == STANDARD_INPUT else str(path)


def read_bytes(path: FilePath, most: int = -1) -> bytes:
    with naming(name_of(path)):
        try:
            if str(path) == STANDARD_INPUT:
                return _read_once(sys.stdin.buffer, most)
            with Path(path).open("rb") as file:
                return file.read(most)
        except OSError as error:
            raise InputError("Cannot read it: {cause}.", cause=str(error.strerror)) from error


@lru_cache(maxsize=1)
def _read_once(stream: BinaryIO, most: int) -> bytes:
    """So that one piped file can be both the source and the reference."""
    return stream.read(most)


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """The text of a file in Unicode NFC, without its byte-order mark."""
    return normalize("".join(decode_stream([data], encoding)).removeprefix("\ufeff"))


def decode_stream(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text of each chunk in turn, not yet normalised."""
    _check_encoding(encoding)
    decoder, lines = codecs.getincrementaldecoder(encoding)(), 0
    for index, chunk in enumerate(chain(chunks, [None])):
        if index == 0:
            _check_signature(chunk or b"")
        try:
            text = decoder.decode(chunk or b"", final=chunk is None)
        except UnicodeError as error:
            raise _undecodable(error, encoding, lines) from error
        if (place := text.find("\0")) >= 0:
            raise InputError(
                "Line {line} has a NUL character, so the file is binary, damaged or in UTF-16. "
                "Save it as plain text in UTF-8.",
                line=lines + text.count("\n", 0, place) + 1,
            )
        lines += text.count("\n")
        yield text


def _check_signature(start: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise InputError(
                "It is a {kind} file, not text. Unpack it, or save it as plain text in UTF-8.",
                kind=kind,
            )


def _undecodable(error: UnicodeError, encoding: str, lines_before: int) -> InputError:
    data, start = getattr(error, "object", b""), getattr(error, "start", 0)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and start == lines_before == 0:
        return InputError(
            "Line 1 starts with the mark of UTF-16. "
            "Save the file as UTF-8, or name its encoding: utf-16."
        )
    return InputError(
        "Line {line} is not valid {encoding}. Save the file as UTF-8, or name its encoding.",
        line=lines_before + data.count(b"\n", 0, start) + 1,
        encoding=encoding.upper(),
    )


def normalize(text: str) -> str:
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
    check_line_ends(text)
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.strip() for line in lines]


def check_line_ends(text: str) -> None:
    """A stray CR ends no line, so a file with no other line ends would pass for one line."""
    if "\r" in text and "\n" not in (body := text.strip()):
        strays_allowed = 1 if text.endswith("\n") else 0
        if body.count("\r") > strays_allowed:
            raise InputError("Its lines end in CR alone. Save it with LF or CRLF line ends.")


def first_lines(text: str, count: int) -> list[str]:
    """The first few that are not blank, as they stand, to tell a format by."""
    return [line[0] for line in islice(_LINE.finditer(text), count)]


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
    return normalize(text.replace("\r\n", " ").replace("\n", " ")).strip()


def each_one_line(texts: Sequence[str]) -> list[str]:
    """`one_line` of each, at once."""
    joined = "\x1e".join(texts)
    if joined.count("\x1e") != len(texts) - 1:
        return list(map(one_line, texts))
    return list(map(str.strip, one_line(f"|\x1e{joined}\x1e|")[2:-2].split("\x1e")))


def read_lines(path: FilePath, encoding: str = "utf-8") -> list[str]:
    with naming(name_of(path)):
        return split_lines(decode(read_bytes(path), encoding))


def drop_trailing_blanks(entries: list[Entry], expected: int) -> list[Entry]:
    """The entries without those blank ones that lie beyond the test set's length."""
    found = len(entries)
    while found > expected and not entries[found - 1]:
        found -= 1
    return entries[:found]

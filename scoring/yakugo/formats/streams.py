"""Text files too large to hold: read a little at a time, and unpacked if they are compressed."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from yakugo.formats.files import (
    GZIP,
    STANDARD_INPUT,
    XZ,
    FilePath,
    check_line_ends,
    decode_stream,
    name_of,
    normalize,
    read_bytes,
)
from yakugo.limits import MAX_LINE_CHARACTERS, check_expansion, check_line
from yakugo.messages import InputError, naming

PathOrBytes = FilePath | bytes

_OPENERS: dict[bytes, Callable[..., Any]] = {
    GZIP: gzip.open,
    XZ: lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_CHUNK_BYTES = 2**16
_LONGEST_LINE = 2 * MAX_LINE_CHARACTERS


def named(file: PathOrBytes) -> AbstractContextManager[None]:
    return nullcontext() if isinstance(file, bytes) else naming(name_of(file))


def stream_text(file: PathOrBytes, encoding: str) -> Iterator[str]:
    characters = 0
    with named(file):
        for text in decode_stream(_chunks(file), encoding):
            characters += len(text)
            if isinstance(file, bytes):
                check_expansion(characters, len(file))
            yield text.replace("\ufeff", "")


def stream_lines(texts: Iterator[str], longest: int = _LONGEST_LINE) -> Iterator[str]:
    """Lines in Unicode NFC. They are not stripped, since a tab at either end marks a field."""
    count, rest = 0, ""
    for text in texts:
        if not count and text:
            check_line_ends(rest + text)
        *lines, rest = (rest + text).split("\n")
        for line in lines:
            count += 1
            check_line(count, line, longest)
            yield normalize(line)
        check_line(count + 1, rest, longest)
    if rest:
        yield normalize(rest)


def _chunks(file: PathOrBytes) -> Iterator[bytes]:
    if not isinstance(file, bytes) and str(file) == STANDARD_INPUT:
        file = read_bytes(file)
    try:
        with io.BufferedReader(
            io.BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb", 0)
        ) as raw:
            head = raw.peek()
            opener = next((_OPENERS[sign] for sign in _OPENERS if head.startswith(sign)), None)
            yield from iter(partial((opener(raw) if opener else raw).read, _CHUNK_BYTES), b"")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError("Cannot read it: {cause}.", cause=cause) from error

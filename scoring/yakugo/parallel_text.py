"""Parallel text: two files, or one in TSV or ASPEC's format. Any of them may be compressed."""

import bz2
import gzip
import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, dropwhile, islice, zip_longest
from pathlib import Path
from typing import Any

from yakugo.formats.columns import check_order, language_columns
from yakugo.formats.files import FilePath
from yakugo.limits import MAX_LINE_CHARACTERS, check_expansion, check_line
from yakugo.messages import InputError, naming

PathOrBytes = FilePath | bytes

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_ASPEC_SEPARATOR = " ||| "
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_SAMPLE_LINES = 200
_LONGEST_LINE = 2 * MAX_LINE_CHARACTERS


def read_parallel(
    files: Sequence[PathOrBytes], languages: tuple[str, str], encoding: str = "utf-8"
) -> Iterator[tuple[str, str]]:
    """Each (source, target) pair, read as it is needed. Pairs with an empty side are left out.

    `files` is the source's file and the target's, or one file that holds both.
    """
    if len(files) not in (1, 2):
        raise InputError(
            "Parallel text is one file with both languages, or one for each, not {count} files.",
            count=len(files),
        )
    if len(files) == 1:
        pairs = _read_columns(files[0], languages, encoding)
    else:
        rest = _read_side_by_side(files[0], files[1], encoding)
        sample = list(islice(rest, _SAMPLE_LINES))
        check_order(sample, languages)
        pairs = chain(sample, rest)
    return ((source, target) for source, target in pairs if source and target)


def _named(file: PathOrBytes) -> AbstractContextManager[None]:
    return nullcontext() if isinstance(file, bytes) else naming(file)


def _stream_lines(file: PathOrBytes, encoding: str) -> Iterator[str]:
    """Lines in Unicode NFC. They are not stripped, since a tab at either end marks a field."""
    count = characters = 0
    with _named(file):
        try:
            with io.BufferedReader(
                io.BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb", 0)
            ) as raw:
                head = raw.peek()
                opener = next((_OPENERS[sign] for sign in _OPENERS if head.startswith(sign)), None)
                text = io.TextIOWrapper(opener(raw) if opener else raw, encoding, newline="\n")
                while line := text.readline(_LONGEST_LINE + 1):
                    count, characters = count + 1, characters + len(line)
                    check_line(count, line, _LONGEST_LINE)
                    if isinstance(file, bytes):
                        check_expansion(characters, len(file))
                    yield unicodedata.normalize("NFC", line.removeprefix("\ufeff"))
        except UnicodeDecodeError as error:
            raise InputError(
                "Line {line} is not valid {encoding}. "
                "Save the file as UTF-8, or name its encoding.",
                line=count + error.object.count(b"\n", 0, error.start) + 1,
                encoding=encoding.upper(),
            ) from error
        except (OSError, EOFError, LookupError, UnicodeError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise InputError("Cannot read it: {cause}.", cause=cause) from error


def _read_side_by_side(
    sources: PathOrBytes, targets: PathOrBytes, encoding: str
) -> Iterator[tuple[str, str]]:
    lines = zip_longest(_stream_lines(sources, encoding), _stream_lines(targets, encoding))
    source_count = target_count = 0
    has_unpaired_text = False
    for source, target in lines:
        source_count += source is not None
        target_count += target is not None
        if source_count == target_count:
            yield source.strip(), target.strip()
        elif (source or target or "").strip():
            has_unpaired_text = True
    if has_unpaired_text:
        raise InputError(
            "The parallel text has {sources} source lines but {targets} target lines.",
            sources=source_count,
            targets=target_count,
        )


def _read_columns(
    file: PathOrBytes, languages: tuple[str, str], encoding: str
) -> Iterator[tuple[str, str]]:
    lines = (entry for entry in enumerate(_stream_lines(file, encoding), 1) if entry[1].strip())
    with _named(file):
        sample = list(islice(lines, _SAMPLE_LINES))
        is_aspec = 2 * sum(_ASPEC_SEPARATOR in line for _, line in sample) > len(sample)
        separator = _ASPEC_SEPARATOR if is_aspec else "\t"
        sample = list(dropwhile(lambda entry: separator not in entry[1], sample))  # any title
        rows = [[field.strip() for field in line.split(separator)] for _, line in sample]
        if len(sample) == 1 and "\r" in sample[0][1].strip():
            raise InputError("Its lines end in CR alone. Save it with LF or CRLF line ends.")
        if not rows:
            raise InputError(
                "It has no sentence pairs. Put a tab or “ ||| ” between a sentence and its "
                "translation, or give one file for each language."
            )
        source, target = language_columns(rows, languages, longest=True)
        clean = _unquote if _is_quoted(rows) else str.strip
        needed = max(source, target) + 1
        for number, line in chain(sample, lines):
            fields = line.split(separator)
            if len(fields) < needed:
                raise InputError(
                    "Line {line} has {found} of the {needed} fields that a sentence pair needs.",
                    line=number,
                    found=len(fields),
                    needed=needed,
                )
            yield clean(fields[source]), clean(fields[target])


def _is_quoted(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a spreadsheet added the quotes. In a corpus they are part of the sentence."""
    fields = [field for row in rows for field in row if field]
    with_quotes = [field for field in fields if '"' in field]
    return all(map(_QUOTED.fullmatch, with_quotes)) and (
        with_quotes == fields or any('""' in field for field in with_quotes)
    )


def _unquote(field: str) -> str:
    field = field.strip()
    return field[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(field) else field

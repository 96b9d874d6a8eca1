"""Parallel text: a file for each language, or one with both, in any format that a test set has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice, zip_longest
from statistics import mode

from yakugo.formats.columns import check_order, language_columns
from yakugo.formats.contents import Contents, Role, Wanted
from yakugo.formats.files import File
from yakugo.formats.json_lines import LONGEST_RECORD, has_records
from yakugo.formats.layouts import aspec, refused, tab_separated
from yakugo.formats.reading import format_of
from yakugo.formats.spreadsheets import is_quoted_tsv
from yakugo.formats.streams import PathOrBytes, named, stream_lines, stream_text
from yakugo.formats.test_sets import read_test_set
from yakugo.limits import check_file_size
from yakugo.messages import InputError

_CELL = re.compile(r'(?:^|\t)("(?:[^"]|"")*+"(?=\t|\s*$)|[^\t]*)')
_SAMPLE_LINES = 200
_BATCH_LINES = 1_000

Pairs = Iterator[tuple[str, str]]


def read_parallel(
    files: Sequence[PathOrBytes], languages: tuple[str, str], encoding: str = "utf-8"
) -> Pairs:
    """Each (source, target) pair, read as it is needed. Pairs with an empty side are left out.

    `files` is the source's file and the target's, or one file that holds both. Any may be
    compressed. XML and SGML are read whole, within the limits of a test set.
    """
    if len(files) not in (1, 2):
        raise InputError(
            "Parallel text is one file with both languages, or one for each, not {count} files.",
            count=len(files),
        )
    streams = [_Stream(file, languages, encoding) for file in files]
    if not all(stream.is_by_line for stream in streams):
        pairs = _read_whole(streams, languages)
    elif len(streams) == 1:
        pairs = streams[0].pairs()
    else:
        pairs = _side_by_side(streams[0].side("source"), streams[1].side("reference"))
    if len(streams) == 2:
        sample = list(islice(pairs, _SAMPLE_LINES))
        check_order(sample, languages)
        pairs = chain(sample, pairs)
    return ((source, target) for source, target in pairs if source and target)


class _Stream:
    """A file whose format has been told from its start."""

    def __init__(self, file: PathOrBytes, languages: tuple[str, str], encoding: str) -> None:
        self.file, self.languages = file, languages
        rest = stream_text(file, encoding)
        start = "".join(islice(rest, 4))
        self.texts = chain([start], rest)
        self.format = format_of(start)
        if self.format is refused:
            with named(file):
                refused.parse(start, Wanted("reference", languages[1]))
        self.has_records = has_records(start)
        self.is_by_line = self.has_records or self.format in (None, aspec, tab_separated)

    def whole(self) -> File:
        data = bytearray()
        with named(self.file):
            for text in self.texts:
                data += text.encode()
                check_file_size(len(data))
        return File("" if isinstance(self.file, bytes) else str(self.file), bytes(data))

    def side(self, role: Role) -> Iterator[str]:
        """The sentences of one language."""
        with named(self.file):
            if self.format is None:
                yield from map(str.strip, stream_lines(self.texts))
            for batch in self._batches(role):
                yield from (role == "source" and batch.sources) or _translation(batch)

    def pairs(self) -> Pairs:
        with named(self.file):
            if not self.has_records:
                yield from _columns(stream_lines(self.texts), self.format is aspec, self.languages)
            for batch in self._batches("reference") if self.has_records else ():
                if not (batch.sources and batch.translations):
                    raise _no_pairs()
                yield from zip(batch.sources, _translation(batch), strict=True)

    def _batches(self, role: Role) -> Iterator[Contents]:
        lines, before = stream_lines(self.texts, LONGEST_RECORD), 0
        while self.format and (batch := list(islice(lines, _BATCH_LINES))):
            try:
                if any(map(str.strip, batch)):
                    yield self.format.parse("\n".join(batch), Wanted(role, *self.languages[::-1]))
            except InputError as error:
                if isinstance(line := error.message.values.get("line"), int):
                    error.message.values["line"] = before + line
                raise
            before += len(batch)


def _translation(contents: Contents) -> list[str]:
    return next(iter(contents.translations.values()), [])


def _no_pairs() -> InputError:
    return InputError(
        "It has no sentence pairs. Put a tab or “ ||| ” between a sentence and its "
        "translation, or give one file for each language."
    )


def _read_whole(streams: Sequence[_Stream], languages: tuple[str, str]) -> Pairs:
    *source, reference = (stream.whole() for stream in streams)
    read = read_test_set(next(iter(source), None), [reference], None, *languages, checked=False)
    if read.sources is None:
        with named(streams[0].file):
            raise _no_pairs()
    return (pair for lines in read.references for pair in zip(read.sources, lines, strict=True))


def _side_by_side(sources: Iterable[str], targets: Iterable[str]) -> Pairs:
    source_count = target_count = 0
    has_unpaired_text = False
    for source, target in zip_longest(sources, targets):
        source_count += source is not None
        target_count += target is not None
        if source_count == target_count:
            yield source, target
        elif source or target:
            has_unpaired_text = True
    if has_unpaired_text:
        raise InputError(
            "The parallel text has {sources} source lines but {targets} target lines.",
            sources=source_count,
            targets=target_count,
        )


def _columns(lines: Iterable[str], is_aspec: bool, languages: tuple[str, str]) -> Pairs:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    start = list(islice(numbered, _SAMPLE_LINES))
    width = mode([len(_CELL.findall(line)) for _, line in start if "\t" in line] or [0])

    def split(line: str) -> list[str]:
        return aspec.SEPARATOR.split(line.strip()) if is_aspec else _cells(line, width)

    rows = ((number, split(line)) for number, line in chain(start, numbered))
    # A title has one field.
    sample = list(dropwhile(lambda row: len(row[1]) == 1, islice(rows, _SAMPLE_LINES)))
    if not sample:
        raise _no_pairs()
    cells = [[field.strip() for field in fields] for _, fields in sample]
    source, target = language_columns(cells, languages, longest=True)
    clean = _unquote if _is_from_spreadsheet(cells) else str.strip
    needed = max(source, target) + 1
    for number, fields in chain(sample, rows):
        if len(fields) < needed:
            raise InputError(
                "Line {line} has {found} of the {needed} fields that a sentence pair needs.",
                line=number,
                found=len(fields),
                needed=needed,
            )
        yield clean(fields[source]), clean(fields[target])


def _cells(line: str, width: int) -> list[str]:
    """A tab is inside a quoted cell only where the row would otherwise be too wide."""
    cells = line.split("\t")
    if len(cells) > width > 1 and len(quoted := _CELL.findall(line)) == width:
        return [_unquote(cell).replace("\t", " ") if "\t" in cell else cell for cell in quoted]
    return cells


def _is_from_spreadsheet(rows: Sequence[Sequence[str]]) -> bool:
    """A corpus has whole sentences in quotes of their own, so that alone is no sign."""
    text = "\n".join(map("\t".join, rows))
    all_quoted = all(cell.startswith('"') for row in rows for cell in row if cell)
    return is_quoted_tsv(text) and (all_quoted or '""' in text)


def _unquote(field: str) -> str:
    field = field.strip()
    is_wrapped = len(field) > 1 and field[0] == field[-1] == '"'
    return field[1:-1].replace('""', '"').strip() if is_wrapped else field

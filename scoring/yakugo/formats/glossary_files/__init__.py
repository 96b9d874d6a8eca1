"""Glossary files: tables, as people and translation tools write them, TBX, and WMT's JSON."""

import json
from collections.abc import Iterable, Sequence

from yakugo.formats.contents import PROPER, UNKNOWN_LANGUAGE, Document, Entry, Glossary, Wanted
from yakugo.formats.documents import in_order_of
from yakugo.formats.files import decode
from yakugo.formats.glossary_files import wmt
from yakugo.formats.glossary_files.sheets import read_sheet
from yakugo.formats.glossary_files.source_language import candidates
from yakugo.formats.glossary_files.tbx import is_xml, read_tbx
from yakugo.formats.layouts import wmt25_terminology
from yakugo.formats.spreadsheets import Sheet
from yakugo.messages import InputError
from yakugo.substrings import Finder
from yakugo.terms import any_of, renderings


def glossary_entries(
    data: bytes, languages: tuple[str, str], encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """Each (source, target) pair of current terms. A file with none is refused, with the cause."""
    if wmt.is_json(data):
        lists = _read_json(data, Wanted("glossary", languages[1], languages[0]), encoding)["lists"]
        pairs = ((s, t) for entries in lists for s, term in entries for t in renderings(term))
        return list(dict.fromkeys(pairs))
    termbase = read_tbx(data) if is_xml(data) else read_sheet(Sheet(data, encoding), languages)
    return termbase.entries(languages)


def read_any(
    data: bytes,
    wanted: Wanted,
    encoding: str,
    sources: Sequence[str],
    order: Sequence[Document] | None = None,
) -> Glossary:
    """The rows of one source term become one entry, with alternatives."""
    if wmt.is_json(data):
        return _read_json(data, wanted, encoding, order)
    if wanted.condition != PROPER:
        raise InputError("It has no terms under the key “{key}”.", key=wanted.condition)
    if wanted.source_language:
        pairs = glossary_entries(data, (wanted.source_language, wanted.language), encoding)
    else:
        pairs = _from_any_source(data, wanted.language, encoding, sources)
    return Glossary(lists=[_merged(pairs)], of_line=None)


def _read_json(
    data: bytes, wanted: Wanted, encoding: str, order: Sequence[Document] | None = None
) -> Glossary:
    text = decode(data, encoding).strip()
    try:
        first, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError("It is not valid JSON at line {line}.", line=line) from error
    if end == len(text):
        return Glossary(lists=[wmt.read_object(first, wanted.condition)], of_line=None)
    contents = in_order_of(order, wmt25_terminology.parse(text, wanted._replace(role="glossary")))
    return contents.glossary or Glossary(lists=[[]], of_line=None)


def _from_any_source(
    data: bytes, target: str, encoding: str, sources: Sequence[str]
) -> list[tuple[str, str]]:
    """In whichever of the file's languages has the most terms in the sources."""
    *named, unnamed = candidates(data, target, encoding, sources)
    readings, errors = [], []
    for language in named:
        try:
            readings.append(glossary_entries(data, (language, target), encoding))
        except InputError as error:
            errors.append(error)
    if len(readings) > 1:
        text = "\n".join(sources).lower()
        return max(readings, key=lambda r: len(Finder([s.lower() for s, _ in r]).present(text)))
    try:
        return readings[0] if readings else glossary_entries(data, (unnamed, target), encoding)
    except InputError as error:
        if errors or UNKNOWN_LANGUAGE not in error.message.values.values():
            raise [*errors, error][0] from None
        raise InputError(
            "No pairs of terms were found in it. Give a column for each language, under a first "
            "row that names them."
        ) from None


def _merged(pairs: Iterable[tuple[str, str]]) -> list[Entry]:
    """A source term is found in any case, so its spellings are one entry."""
    entries: dict[str, Entry] = {}
    for source, target in pairs:
        if (entry := entries.setdefault(source.lower(), [source, target]))[1] != target:
            entry[1] = any_of([*renderings(entry[1]), target])
    return list(entries.values())

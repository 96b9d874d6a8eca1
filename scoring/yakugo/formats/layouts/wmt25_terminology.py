"""The JSON Lines of WMT25's terminology task: `{"en": …, "de": …, "terms": {source: target}}`.

A line may be a whole document, whose terms are then a glossary: `{source: [rendering, …]}`.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from operator import eq
from typing import Any

from yakugo.formats.contents import (
    PROPER,
    UNKNOWN_LANGUAGE,
    Contents,
    Document,
    Entry,
    Glossary,
    Wanted,
)
from yakugo.formats.files import each_one_line
from yakugo.formats.json_lines import by_language, entries_of, has_records, records, text_under
from yakugo.formats.segments import label
from yakugo.messages import InputError

_TERM_KEYS = ("terms", PROPER)
_LONG_LIST = 50
_SAMPLE = 200
_DOCUMENT_KEYS = ("doc_id", "docid", "document_id", "doc", "document")

recognises = has_records


def parse(text: str, wanted: Wanted) -> Contents:
    """A file that gives no sentences in the target language is a file of sources."""
    found, target = records(text), wanted.language
    keys = {
        keys: by_language(dict(zip(keys, keys, strict=True)), target, wanted.source_language)
        for keys in set(map(tuple, found.values()))
    }
    texts = {
        number: {
            language: record[key]
            for language, key in keys[tuple(record)].items()
            if type(record[key]) is str
        }
        for number, record in found.items()
    }
    present = set().union(*texts.values())
    others = present - {target}
    source = wanted.source_language or (min(others) if len(others) == 1 else UNKNOWN_LANGUAGE)
    documents = _documents(found.values())
    if wanted.role in ("terms", "glossary"):
        given = {n: _terms(record, n, wanted.condition) for n, record in found.items()}
        sources = [each.get(source, "") for each in texts.values()]
        if wanted.role == "glossary" or _are_glossaries(list(given.values()), sources):
            return Contents({}, None, documents, True, glossary=_glossary(given))
        pairs = [
            [{source: term, target: rendering} for term, rendering in _entries(terms, number)]
            for number, terms in given.items()
        ]
        return Contents({}, None, documents, True, pairs)
    if not present & {source, target}:
        raise InputError(
            "It is JSON Lines with the keys {keys}. Put each sentence under its language's code, "
            "such as “{language}”, or give plain text with one sentence a line.",
            keys=ascii(list(next(iter(found.values()), {})))[1:-1][:120],
            language=target if wanted.role != "source" else wanted.source_language or "en",
        )
    columns = {
        language: _column(language, texts)
        for language in present
        if language == target or all(language in each for each in texts.values())
    }
    return Contents(
        {"": columns[target]} if target in columns else {},
        columns.get(source),
        documents,
        holds_terms=any(key in each for each in keys for key in _TERM_KEYS),
    )


def _column(language: str, texts: Mapping[int, Mapping[str, str]]) -> list[str]:
    try:
        return each_one_line([each[language] for each in texts.values()])
    except KeyError:
        return [text_under(language, each, number) for number, each in texts.items()]


def _documents(found: Collection[Mapping[str, Any]]) -> list[Document] | None:
    for key in _DOCUMENT_KEYS:
        if all(isinstance(r.get(key), str | int) and str(r[key]).strip() for r in found):
            return [[label(str(r.get("domain") or "")), label(str(r[key]))] for r in found]
    return None


def _terms(record: Mapping[str, Any], line: int, condition: str) -> dict[str, Any]:
    keys = _TERM_KEYS if condition == PROPER else (condition,)
    terms = next((record[key] for key in keys if key in record), None)
    if isinstance(terms, dict):
        return terms
    if condition == PROPER:
        raise InputError(
            "Line {line} has no terms: give an object under the key “terms” or “proper”.", line=line
        )
    raise InputError("Line {line} has no terms under the key “{key}”.", line=line, key=condition)


def _are_glossaries(lists: Sequence[Mapping[str, Any]], sources: Sequence[str]) -> bool:
    """A sentence's own terms are in its source. A glossary has many that are not."""
    sampled = [
        (term.lower() not in source, isinstance(value, list))
        for terms, source in zip(lists[:_SAMPLE], map(str.lower, sources), strict=False)
        if source
        for term, value in islice(terms.items(), _LONG_LIST)
    ]
    if not sampled:
        return False
    absent, listed = (sum(column) / len(sampled) for column in zip(*sampled, strict=True))
    if listed == 1:
        return absent > 1 / 4 or any("\n" in source.strip() for source in sources)
    is_shared = len(lists) > 1 and 2 * sum(map(eq, lists, lists[1:])) >= len(lists) and all(lists)
    return absent >= 1 / 2 and (is_shared or sum(map(len, lists)) > _LONG_LIST * len(lists))


def _glossary(given: Mapping[int, dict[str, Any]]) -> Glossary:
    """Each line repeats its document's, which is kept once."""
    lists: list[list[Entry]] = []
    places: dict[tuple[str, ...], list[tuple[dict[str, Any], int]]] = {}
    of_line = []
    for number, terms in given.items():
        alike = places.setdefault(tuple(terms), [])
        place = next(
            (place for other, place in alike if other is terms or other == terms), len(lists)
        )
        if place == len(lists):
            alike.append((terms, place))
            lists.append([entry for entry in _entries(terms, number) if all(entry)])
        of_line.append(place)
    return Glossary(lists=lists, of_line=of_line if len(lists) > 1 else None)


def _entries(terms: Mapping[str, Any], line: int) -> list[Entry]:
    if (entries := entries_of(terms)) is None:
        raise InputError("Line {line} has a term whose translation is not text.", line=line)
    return entries

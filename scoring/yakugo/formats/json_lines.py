"""JSON Lines: a value on each line."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

from yakugo.formats.contents import Entry
from yakugo.formats.files import each_one_line, first_lines, split_lines
from yakugo.languages import best_tags, named_language
from yakugo.limits import MAX_LINE_CHARACTERS, check_line_count
from yakugo.messages import InputError
from yakugo.terms import term_from_json

# A line holds two texts and their terms, perhaps at six characters an escape.
LONGEST_RECORD = 20 * MAX_LINE_CHARACTERS
_LONG_LINE = 10_000
_KEY = re.compile(r' *([{,]) *"([\w-]*)" *:[ \t\r]*')
_DECODER = json.JSONDecoder()
_RECORD = re.compile(r'\{\s*"[^"]*"\s*:')
# Some of these are languages' codes too, but seldom mean them.
_FIELDS = {"id", "idx", "doc", "seg", "src", "ref", "hyp", "tgt", "trg", "mt", "url", "key", "uid"}


def is_mostly(start: re.Pattern[str], text: str) -> bool:
    """Whether lines start so as a rule: one stray line, of JSON or of prose, decides nothing."""
    lines = [line.strip() for line in first_lines(text, 20)]
    return bool(lines) and 2 * sum(bool(start.match(line)) for line in lines) >= len(lines)


def json_lines(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A blank line's value is None."""
    check_line_count(text)
    lines = split_lines(text)
    seen: dict[str, tuple[str, Any]] = {}
    for number, line in enumerate(lines, 1):
        try:
            value = _long_record(line, seen) if len(line) > _LONG_LINE else None
            value = value or (json.loads(line) if line else None)
        except (ValueError, RecursionError) as error:
            raise InputError(
                "Line {line} is not valid JSON. Each line must hold one whole JSON value.",
                line=number,
            ) from error
        yield number, value


def _long_record(line: str, seen: dict[str, tuple[str, Any]]) -> dict[str, Any] | None:
    """WMT repeats a document's glossary on every line, so a value just `seen` is not parsed again.

    None if the line is anything but an object with plain keys.
    """
    record, at = {}, 0
    while (key := _KEY.match(line, at)) and key[1] == ("," if at else "{"):
        written, value = seen.get(key[2], ("", None))
        if written.endswith("}") and line.startswith(written, key.end()):
            at = key.end() + len(written)
        else:
            value, at = _DECODER.raw_decode(line, key.end())
            seen[key[2]] = line[key.end() : at], value
        record[key[2]] = value
    return record if line[at:].strip(" ") == "}" else None


def has_records(text: str) -> bool:
    """Whether it is JSON Lines of objects."""
    return is_mostly(_RECORD, text) and first_lines(text, 1)[0].strip() != "["


def records(text: str) -> dict[int, dict[str, Any]]:
    """The object on each line that is not blank, by the line's number."""
    found = {number: value for number, value in json_lines(text) if value is not None}
    for number, value in found.items():
        if not isinstance(value, dict):
            raise InputError("Line {line} is not a JSON object, as the others are.", line=number)
    return found


def text_under(key: str, record: Mapping[str, Any], line: int) -> str:
    if not isinstance(text := record.get(key), str):
        raise InputError("Line {line} has no text under the key “{key}”.", line=line, key=key)
    return text


def entries_of(terms: Mapping[str, Any]) -> list[Entry] | None:
    """Of `{source: rendering}` or `{source: [rendering, …]}`. None if a value is anything else."""
    values = list(map(term_from_json, terms.values()))
    if None in values:
        return None
    sides = each_one_line(list(terms)), each_one_line(cast(list[str], values))
    return list(map(list, zip(*sides, strict=True)))


def by_language(record: Mapping[str, Any], *languages: str | None) -> dict[str, Any]:
    """The values whose keys name a language: under one of `languages`, or else its own code."""
    return {code: record[key] for code, key in _language_keys(tuple(record), languages).items()}


@lru_cache(maxsize=256)
def _language_keys(keys: tuple[str, ...], languages: tuple[str | None, ...]) -> dict[str, str]:
    taken: dict[str, str] = {}
    for language in filter(None, languages):
        if best := best_tags([key for key in keys if key not in taken], language):
            taken[best[0]] = language
    rest = {key: named_language(key) for key in keys if key.strip().lower() not in _FIELDS}
    codes = {key: code for key, code in rest.items() if code and code not in taken.values()} | taken
    return {codes[key]: key for key in keys if key in codes}

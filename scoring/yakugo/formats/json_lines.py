"""JSON Lines: a value on each line."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from yakugo.formats.contents import Entry
from yakugo.formats.files import first_lines, one_line, split_lines
from yakugo.languages import best_tags, named_language
from yakugo.limits import MAX_LINE_CHARACTERS, check_line_count
from yakugo.messages import InputError
from yakugo.terms import term_from_json

# A line holds two texts and their terms, perhaps at six characters an escape.
LONGEST_RECORD = 20 * MAX_LINE_CHARACTERS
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
    for number, line in enumerate(lines, 1):
        try:
            value = json.loads(line) if line else None
        except (ValueError, RecursionError) as error:
            raise InputError(
                "Line {line} is not valid JSON. Each line must hold one whole JSON value.",
                line=number,
            ) from error
        yield number, value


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
    entries = []
    for source, value in terms.items():
        if (term := term_from_json(value)) is None:
            return None
        entries.append([one_line(source), one_line(term)])
    return entries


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

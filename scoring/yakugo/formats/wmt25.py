"""The JSON Lines of WMT25's terminology task: `{"en": …, "de": …, "terms": {source: target}}`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from yakugo.formats.contents import Contents, untitled
from yakugo.formats.files import one_line
from yakugo.formats.json_lines import is_mostly, json_lines
from yakugo.languages import language_code
from yakugo.messages import InputError

_START = re.compile(r'\{\s*"[^"]*"\s*:')
_ARRAY_START = re.compile(r"\s*\[\s*\n\s*[\[{]")
_NOT_LANGUAGES = {"id", "idx", "doc", "seg", "src", "ref", "hyp", "tgt", "mt", "url", "key"}


def is_wmt25(text: str) -> bool:
    return is_mostly(_START, text) or _ARRAY_START.match(text) is not None


def parse_wmt25(text: str, language: str, source_language: str | None) -> Contents:
    """The sentences alone. A file that gives none in `language` is a file of sources."""
    records = {}
    for number, record in json_lines(text):
        if record is not None:
            records[number] = by_language(as_record(record, number))
    present = set().union(*records.values())
    if source_language is None and len(present - {language}) == 1:
        [source_language] = present - {language}
    sources = None
    if source_language and all(isinstance(r.get(source_language), str) for r in records.values()):
        sources = [one_line(record[source_language]) for record in records.values()]
    if language not in present:
        return Contents({}, sources)
    for number, record in records.items():
        if not isinstance(record.get(language), str):
            raise InputError(
                "Line {line} has no text under the key “{key}”.", line=number, key=language
            )
    return untitled([one_line(record[language]) for record in records.values()], sources)


def as_record(value: Any, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("Line {line} is not a JSON object, as the others are.", line=line)
    return value


def by_language(record: Mapping[str, Any]) -> dict[str, str]:
    """The texts whose keys name a language, by its code."""
    return {
        code: text
        for key, text in record.items()
        if isinstance(text, str) and (code := _language_of(key))
    }


@lru_cache(maxsize=256)
def _language_of(key: str) -> str | None:
    try:
        code = language_code(key)
    except InputError:
        return None
    # `de_terms` is not the German sentence, as `de_DE` and `zh-Hans` are.
    is_tag = re.fullmatch(r"\s*[A-Za-z]+([-_]([A-Z]{2}|[A-Z][a-z]{3}|cn|tw))*\s*", key)
    return code if is_tag and code not in _NOT_LANGUAGES else None

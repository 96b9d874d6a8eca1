"""The JSON Lines of WMT25's terminology task: `{"en": …, "de": …, "terms": {source: target}}`."""

from collections.abc import Collection, Mapping
from typing import Any

from yakugo.formats.contents import UNKNOWN_LANGUAGE, Contents, Document, TermPair, Wanted
from yakugo.formats.files import one_line
from yakugo.formats.json_lines import by_language, has_records, records, text_under
from yakugo.formats.segments import label
from yakugo.messages import InputError

_TERM_KEYS = ("terms", "proper")
_DOCUMENT_KEYS = ("doc_id", "docid", "document_id", "doc", "document")

recognises = has_records


def parse(text: str, wanted: Wanted) -> Contents:
    """A file that gives no sentences in the target language is a file of sources."""
    found, target = records(text), wanted.language
    texts = {
        number: {
            language: value
            for language, value in by_language(record, target, wanted.source_language).items()
            if isinstance(value, str)
        }
        for number, record in found.items()
    }
    present = set().union(*texts.values())
    others = present - {target}
    source = wanted.source_language or (min(others) if len(others) == 1 else UNKNOWN_LANGUAGE)
    documents = _documents(found.values())
    if wanted.role == "terms":
        pairs = [_pairs(record, number, source, wanted) for number, record in found.items()]
        return Contents({}, None, documents, True, pairs)
    if not present & {source, target}:
        raise InputError(
            "It is JSON Lines with the keys {keys}. Put each sentence under its language's code, "
            "such as “{language}”, or give plain text with one sentence a line.",
            keys=ascii(list(next(iter(found.values()), {})))[1:-1][:120],
            language=target if wanted.role != "source" else wanted.source_language or "en",
        )
    columns = {
        language: [one_line(text_under(language, each, number)) for number, each in texts.items()]
        for language in present
        if language == target or all(language in each for each in texts.values())
    }
    return Contents(
        {"": columns[target]} if target in columns else {},
        columns.get(source),
        documents,
        holds_terms=any(key in record for record in found.values() for key in _TERM_KEYS),
    )


def _documents(found: Collection[Mapping[str, Any]]) -> list[Document] | None:
    for key in _DOCUMENT_KEYS:
        if all(isinstance(r.get(key), str | int) and str(r[key]).strip() for r in found):
            return [[label(str(r.get("domain") or "")), label(str(r[key]))] for r in found]
    return None


def _pairs(record: Mapping[str, Any], line: int, source: str, wanted: Wanted) -> list[TermPair]:
    terms = next((record[key] for key in _TERM_KEYS if key in record), None)
    if not isinstance(terms, dict):
        raise InputError(
            "Line {line} has no terms: give an object under the key “terms” or “proper”.", line=line
        )
    pairs = []
    for term, value in terms.items():
        renderings = value if isinstance(value, list) else [value or ""]
        if not all(isinstance(rendering, str) for rendering in renderings):
            raise InputError("Line {line} has a term whose translation is not text.", line=line)
        rendering = wanted.rendering(renderings, one_line(term))
        pairs.append({source: one_line(term), wanted.language: one_line(rendering)})
    return pairs

"""The JSON Lines of WMT25's general task: a document a line, of every language pair in one file.

The test set has `src_text` and `refs`, and an output `hypothesis`. A segment is a paragraph.
"""

import re
from collections.abc import Mapping
from typing import Any

from yakugo.formats.contents import Contents, Wanted
from yakugo.formats.files import first_lines, one_line
from yakugo.formats.json_lines import has_records, records, text_under
from yakugo.formats.segments import Segmented, Segments, joined, label
from yakugo.languages import is_language
from yakugo.messages import InputError

_KEY = re.compile(r'"(src_text|hypothesis)"\s*:')
_PAIR_IN_ID = re.compile(r"([A-Za-z_]+)-([A-Za-z_]+?)_#_")
_PARAGRAPH_END = re.compile(r"\r?\n\r?\n")

Record = Mapping[str, Any]


def recognises(text: str) -> bool:
    return has_records(text) and any(map(_KEY.search, first_lines(text, 3)))


def parse(text: str, wanted: Wanted) -> Contents:
    found = {number: r for number, r in records(text).items() if _is_wanted(r, wanted)}
    if not found:
        raise InputError("It has no document to go into “{language}”.", language=wanted.language)
    pairs = sorted({"-".join(_languages(record)) for record in found.values()})
    # An output's documents are told apart by their ids.
    if len(pairs) > 1 and wanted.role != "output":
        raise InputError(
            "It holds several language pairs that fit: {pairs}. "
            "Name the source language with --src-lang, or keep the lines of one.",
            pairs=", ".join(pairs)[:120],
        )
    return joined((_document(r, number, wanted) for number, r in found.items()), wanted.role)


def _languages(record: Record) -> list[str]:
    """An output may name them only in its id: `en-ja_JP_#_news_#_…`."""
    in_id = _PAIR_IN_ID.match(str(record.get("doc_id")))
    named = zip(("src_lang", "tgt_lang"), in_id.groups() if in_id else ("", ""), strict=True)
    return [label(str(record.get(key) or default)) for key, default in named]


def _is_wanted(record: Record, wanted: Wanted) -> bool:
    """Test suites come in the same file, and are no part of the test set."""
    sides = zip(_languages(record), (wanted.source_language, wanted.language), strict=True)
    return record.get("collection_id") != "testsuites" and all(
        is_language(found, language) for found, language in sides if found and language
    )


def _document(record: Record, line: int, wanted: Wanted) -> Segmented:
    name = label(str(record.get("doc_id", "")))
    source = _paragraphs(text_under("src_text", record, line)) if "src_text" in record else None
    if wanted.role == "output":
        texts = {"": text_under("hypothesis", record, line)}
    else:
        texts = _references(record.get("refs") or {}, line)
    translations = {author: _paragraphs(text) for author, text in texts.items()}
    for paragraphs in translations.values():
        if source and len(paragraphs) != len(source):
            raise InputError(
                "In document “{document}”, the source has {expected} paragraphs, but its "
                "translation has {found}. A blank line ends a paragraph.",
                document=name[:80],
                expected=len(source),
                found=len(paragraphs),
            )
    return Segmented(label(str(record.get("domain") or "")), name, source, translations)


def _references(given: Any, line: int) -> dict[str, str]:
    """`{"refA": {"ref": text}}`, or `{"refA": text}`."""
    if not isinstance(given, dict):
        raise InputError("Line {line} has no text under the key “{key}”.", line=line, key="refs")
    texts = {
        author: text_under("ref", each if isinstance(each, dict) else {"ref": each or ""}, line)
        for author, each in given.items()
    }
    return {author: text for author, text in texts.items() if text}


def _paragraphs(text: str) -> Segments:
    paragraphs = _PARAGRAPH_END.split(text.strip())
    return {str(number): one_line(each) for number, each in enumerate(paragraphs, 1)}

"""Glossary files: CSV or TSV, with or without a header, and TBX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

from lxml import etree

from yakugo.formats.columns import language_columns
from yakugo.formats.spreadsheets import Sheet, heading
from yakugo.languages import base_language
from yakugo.messages import InputError

_XML_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE|!--|martif|tbx)|\xff\xfe<\0|\xfe\xff\0<"
)
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_RETIRED = ("deprecated", "superseded")
_NATIVE_NAMES = {
    "ja": ("日本語", "和文", "日文", "日语", "日語"),
    "en": ("英語", "英文", "英语"),
    "zh": ("中国語", "中文", "汉语", "漢語", "简体中文", "繁體中文"),
}
_SAMPLE_ROWS = 500


def glossary_entries(
    data: bytes, languages: tuple[str, str], encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    if _XML_START.match(data):
        entries = list(_tbx_entries(data, languages))
    else:
        entries = _sheet_entries(Sheet(data, encoding), languages)
    if not entries:
        raise InputError(
            "It has no entry with a term in both {source} and {target}.",
            source=languages[0],
            target=languages[1],
        )
    return entries


def _language(name: str) -> str | None:
    """The language that `ja-JP`, `Japanese (Japan)` or `日本語` names."""
    for language, names in _NATIVE_NAMES.items():
        if heading(name) in names:
            return language
    try:
        return base_language(name.partition("(")[0])
    except InputError:
        return None


def _sheet_entries(sheet: Sheet, languages: tuple[str, str]) -> list[tuple[str, str]]:
    def named_columns(cells: Sequence[str]) -> tuple[int, int] | None:
        names = [_language(cell) for cell in cells]
        if not set(languages) <= set(names):
            return None
        return names.index(languages[0]), names.index(languages[1])

    # A row with a single cell is a title, or an entry that has no translation yet.
    rows = [cells for _, cells in sheet.rows() if len(cells) - cells.count("") > 1]
    if not rows:
        return []
    header = sheet.find(named_columns)
    if header and (columns := named_columns(header.cells)):
        rows = [cells for cells in rows if cells != header.cells]
    else:
        # The first row may be a header in any language. As an entry it does no harm.
        columns = language_columns(rows[1 :: len(rows) // _SAMPLE_ROWS + 1] or rows, languages)
    source, target = columns
    last = max(columns)
    return [
        (_one_line(cells[source]), _one_line(cells[target]))
        for cells in rows
        if len(cells) > last and cells[source] and cells[target]
    ]


def _one_line(term: str) -> str:
    return " ".join(term.split()) if "\n" in term or "  " in term else term


def _tbx_entries(data: bytes, languages: tuple[str, str]) -> Iterator[tuple[str, str]]:
    """Every pairing of a concept's terms, in TBX of 2008 (`martif`) or of 2019 (`tbx`)."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(
            "It is not well-formed XML at line {line}. Export the glossary again.",
            line=error.lineno or 1,
        ) from error
    for concept in root.iter("{*}termEntry", "{*}conceptEntry"):
        terms: dict[str | None, list[str]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            language = _language(section.get(_XML_LANG) or section.get("lang") or "")
            terms.setdefault(language, []).extend(_current_terms(section))
        yield from product(terms.get(languages[0], []), terms.get(languages[1], []))


def _current_terms(section: etree._Element) -> Iterator[str]:
    for term in section.iter("{*}term"):
        notes = term.getparent().iter("{*}termNote", "{*}administrativeStatus")
        text = _one_line("".join(term.itertext()).strip())
        if text and not any((note.text or "").strip().startswith(_RETIRED) for note in notes):
            yield unicodedata.normalize("NFC", text)

"""WMT's XML since 2021: each `doc` has a `src`, `ref`s and `hyp`s, made of numbered `seg`s."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo.formats.contents import Contents, Role
from yakugo.formats.files import one_line
from yakugo.languages import is_language
from yakugo.limits import MAX_XML_MARKUP, check_reference_count
from yakugo.messages import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"\s*<(\?xml\s|!DOCTYPE\s|dataset[\s>])")

Segments = dict[str, str]


class Document(NamedTuple):
    name: str
    source: Segments | None
    translations: dict[str, Segments]
    """By translator, or by system."""

    @property
    def ids(self) -> list[str]:
        return list(self.source or next(iter(self.translations.values()), {}))


def is_wmt_xml(text: str) -> bool:
    return _START.match(text) is not None


def parse_wmt_xml(text: str, role: Role, language: str) -> Contents:
    """Only the elements of the role are read: an output's references play no part."""
    # Test suites come in the same file, and are no part of the test set.
    elements = [element for element in _root(text).iter("doc") if not element.get("testsuite")]
    if not elements:
        raise InputError("It is XML, but not WMT's: it has no “doc” elements.")
    documents = [d for d in (_document(e, role, language) for e in elements) if d.ids]
    authors = dict.fromkeys(author for document in documents for author in document.translations)
    if role == "reference":
        check_reference_count(len(authors))
    lines_of = _reference if role == "reference" else _output
    translations = {a: [line for d in documents for line in lines_of(d, a)] for a in authors}
    if not all(document.source for document in documents):
        return Contents(translations)
    return Contents(translations, [line for d in documents for line in (d.source or {}).values()])


def _root(text: str) -> "Element":
    from xml.etree.ElementTree import ParseError, fromstring

    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise InputError("XML may not declare entities or attributes. Remove its DOCTYPE.")
    if text.count("<") + text.count("=") > MAX_XML_MARKUP:
        raise InputError(
            "It has more XML tags and attributes than the limit of {limit}.", limit=MAX_XML_MARKUP
        )
    try:
        return fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(
            "The XML is broken at line {line}, column {column}. "
            "Check that each tag is closed, and that & and < in text are written &amp; and &lt;.",
            line=error.position[0],
            column=error.position[1] + 1,
        ) from error


def _document(document: "Element", role: Role, language: str) -> Document:
    name = document.get("id", "")
    tag, author = ("ref", "translator") if role == "reference" else ("hyp", "system")
    found = [
        element
        for element in document.findall(tag)
        if is_language(element.get("lang") or element.get("language") or language, language)
    ]
    _check_distinct([element.get(author, "") for element in found], name)
    source = document.find("src")
    return Document(
        name,
        None if source is None else _segments(source, name),
        {element.get(author, ""): _segments(element, name) for element in found},
    )


def _segments(element: "Element", document: str) -> Segments:
    segments = [s for child in element for s in ([child] if child.tag == "seg" else child)]
    segments = [segment for segment in segments if segment.tag == "seg"]
    ids = [segment.get("id", str(number)).strip() for number, segment in enumerate(segments, 1)]
    _check_distinct(ids, document)
    texts = (one_line("".join(segment.itertext())) for segment in segments)
    return dict(zip(ids, texts, strict=True))


def _check_distinct(names: Sequence[str], document: str) -> None:
    if len(set(names)) < len(names):
        raise InputError(
            "Document “{document}” gives a segment or a translation twice.", document=document[:80]
        )


def _reference(document: Document, translator: str) -> list[str]:
    """Where a translator skipped a sentence, another's stands in, which changes no BLEU or chrF."""
    choices = [document.translations.get(translator, {}), *document.translations.values()]
    return [next(filter(None, (c.get(number) for c in choices)), "") for number in document.ids]


def _output(document: Document, system: str) -> list[str]:
    segments = document.translations.get(system, {})
    if odd := segments.keys() ^ set(document.ids):
        raise InputError(
            "In document “{document}”, the source and the system “{system}” differ at segment "
            "{segment}: only one of them has it.",
            document=document.name[:80],
            system=system[:80],
            segment=min(odd)[:20],
        )
    return [segments[number] for number in document.ids]

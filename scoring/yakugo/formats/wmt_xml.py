"""WMT's XML since 2021: each `doc` has a `src`, `ref`s and `hyp`s, made of numbered `seg`s."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo.files import one_line
from yakugo.formats.contents import Contents
from yakugo.languages import is_language
from yakugo.limits import MAX_REFERENCES, MAX_XML_MARKUP
from yakugo.messages import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"\s*<(\?xml\s|!DOCTYPE\s|dataset[\s>])")

Segments = dict[str, str]


class Document(NamedTuple):
    name: str
    source: Segments | None
    translators: dict[str, Segments]
    systems: dict[str, Segments]


def is_wmt_xml(text: str) -> bool:
    return _START.match(text) is not None


def parse_wmt_xml(text: str, language: str) -> Contents:
    # Test suites come in the same file, and are no part of the test set.
    documents = [_document(d, language) for d in _root(text).iter("doc") if not d.get("testsuite")]
    if not documents:
        raise InputError("It is XML, but not WMT's: it has no “doc” elements.")
    sources: list[str] = []
    references: dict[str, list[str]] = {name: [] for d in documents for name in d.translators}
    outputs: dict[str, list[str]] = {name: [] for d in documents for name in d.systems}
    if len(references) > MAX_REFERENCES:
        raise InputError("It has more references than the limit of {limit}.", limit=MAX_REFERENCES)
    for name, source, translators, systems in documents:
        ids = list(source or next(iter((systems or translators).values()), {}))
        sources += (source or {}).values()
        if not ids:
            continue
        for translator, lines in references.items():
            lines += (_reference(translators, translator, number) for number in ids)
        for system, lines in outputs.items():
            lines += _output(systems.get(system, {}), ids, system, name)
    has_sources = all(document.source is not None for document in documents)
    return Contents(list(references.values()), outputs, sources if has_sources else None)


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


def _document(document: "Element", language: str) -> Document:
    name = document.get("id", "")

    def translations(tag: str, author: str) -> dict[str, Segments]:
        found = [
            element
            for element in document.findall(tag)
            if is_language(element.get("lang") or element.get("language") or language, language)
        ]
        _check_distinct([element.get(author, "") for element in found], name)
        return {element.get(author, ""): _segments(element, name) for element in found}

    source = document.find("src")
    return Document(
        name,
        None if source is None else _segments(source, name),
        translations("ref", "translator"),
        translations("hyp", "system"),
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


def _reference(translators: dict[str, Segments], translator: str, number: str) -> str:
    """Where a translator skipped a sentence, another's stands in, which changes no score."""
    candidates = [translators.get(translator, {}), *translators.values()]
    return next((segments[number] for segments in candidates if segments.get(number)), "")


def _output(segments: Segments, ids: Sequence[str], system: str, document: str) -> list[str]:
    if odd := segments.keys() ^ set(ids):
        raise InputError(
            "In document “{document}”, the source and the system “{system}” differ at segment "
            "{segment}: only one of them has it.",
            document=document[:80],
            system=system[:80],
            segment=min(odd)[:20],
        )
    return [segments[number] for number in ids]

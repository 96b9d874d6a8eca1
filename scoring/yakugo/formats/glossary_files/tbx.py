"""TBX of 2008 (`martif`) and of 2019 (`tbx`), TBX-Min, and MultiTerm's XML."""

import re
from collections.abc import Iterator

from lxml import etree

from yakugo.formats.files import normalize
from yakugo.formats.glossary_files.statuses import is_status, rejects
from yakugo.formats.glossary_files.termbase import Term, Termbase
from yakugo.messages import InputError

_XML_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE|!--|martif|tbx|TBX|mtf)|\xff\xfe<\0|\xfe\xff\0<"
)
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CONCEPTS = ("{*}termEntry", "{*}conceptEntry", "{*}conceptGrp", "{*}entry")
_LANGUAGES = ("{*}langSet", "{*}langSec", "{*}langGroup", "{*}languageGrp")
_GROUPS_OF_NOTES = ("termNoteGrp", "descripGrp", "adminGrp")


def is_xml(data: bytes) -> bool:
    return bool(_XML_START.match(data))


def read_tbx(data: bytes) -> Termbase:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            "It is not well-formed XML at line {line}. Export the glossary again.",
            line=error.lineno or 1,
        ) from error
    concepts = list(root.iter(*_CONCEPTS))
    if not concepts:
        raise InputError("It is XML, but has no entry of TBX. Export the glossary as TBX or CSV.")
    return Termbase(map(_terms, concepts))


def _terms(concept: etree._Element) -> Iterator[Term]:
    is_retired = _is_marked(concept)
    for section in concept.iter(*_LANGUAGES):
        named = next(section.iterchildren("{*}language"), section)
        tag = named.get(_XML_LANG) or named.get("lang") or ""
        for term in section.iter("{*}term"):
            text = normalize("".join(term.itertext()).strip())
            yield tag, text, is_retired or any(map(_is_marked, _holders(term, concept)))


def _holders(term: etree._Element, concept: etree._Element) -> Iterator[etree._Element]:
    while (term := term.getparent()) is not concept:
        yield term


def _is_marked(holder: etree._Element) -> bool:
    """By a note of its own, whether named by its `type` or, as 2019 allows, by its element."""
    for note in holder.iterchildren(etree.Element):
        name = note.tag.rpartition("}")[2]
        label = note.get("type") or name
        if name in _GROUPS_OF_NOTES and _is_marked(note):
            return True
        if (name == "termNote" or is_status(label)) and rejects(label, note.text or ""):
            return True
    return False

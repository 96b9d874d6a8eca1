"""WMT's XML since 2021: each `doc` has a `src`, `ref`s and `hyp`s, made of numbered `seg`s."""

import re
from typing import TYPE_CHECKING

from yakugo.formats.contents import Contents, Wanted
from yakugo.formats.files import one_line
from yakugo.formats.segments import Segmented, Segments, check_distinct, joined, label
from yakugo.languages import best_tags
from yakugo.limits import check_markup
from yakugo.messages import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_ROOT = re.compile(r"<(dataset|collection)[\s>]|<doc\b[^<>]*>\s*<(src|ref|hyp)\b")


def recognises(text: str) -> bool:
    start = text[:5000].lstrip()
    return start.startswith("<") and _ROOT.search(start) is not None


def parse(text: str, wanted: Wanted) -> Contents:
    """Only the elements of the role are read: an output's references play no part."""
    # Test suites come in the same file, and are no part of the test set.
    elements = [element for element in _root(text).iter("doc") if not element.get("testsuite")]
    if not elements:
        raise InputError("It is XML, but not WMT's: it has no “doc” elements.")
    return joined((_document(element, wanted) for element in elements), wanted.role)


def _root(text: str) -> "Element":
    from xml.etree.ElementTree import ParseError, fromstring

    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise InputError("XML may not declare entities or attributes. Remove its DOCTYPE.")
    check_markup(text)
    try:
        return fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(
            "The XML is broken at line {line}, column {column}. "
            "Check that each tag is closed, and that & and < in text are written &amp; and &lt;.",
            line=error.position[0],
            column=error.position[1] + 1,
        ) from error


def _document(document: "Element", wanted: Wanted) -> Segmented:
    name = label(document.get("id", ""))
    tag, author = ("hyp", "system") if wanted.role == "output" else ("ref", "translator")
    tagged = {each: _language(each) or wanted.language for each in document.findall(tag)}
    best = best_tags(set(tagged.values()), wanted.language)
    found = [element for element, language in tagged.items() if language in best]
    check_distinct([element.get(author, "") for element in found], name)
    source = document.find("src")
    return Segmented(
        label(document.get("domain", "")),
        name,
        None if source is None else _segments(source, name),
        {element.get(author, ""): _segments(element, name) for element in found},
    )


def _language(element: "Element") -> str | None:
    return element.get("lang") or element.get("language")


def _segments(element: "Element", document: str) -> Segments:
    segments = [s for child in element for s in ([child] if child.tag == "seg" else child)]
    segments = [segment for segment in segments if segment.tag == "seg"]
    ids = [segment.get("id", str(number)).strip() for number, segment in enumerate(segments, 1)]
    check_distinct(ids, document)
    texts = (one_line("".join(segment.itertext())) for segment in segments)
    return dict(zip(ids, texts, strict=True))

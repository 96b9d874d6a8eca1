"""WMT's SGML up to 2021, and IWSLT's: a `srcset`, `refset` or `tstset` of `doc`s and `seg`s.

It is no XML: & and < stand bare in its text. WMT21's terminology task marks terms with `term`.
"""

import html
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from yakugo.formats.contents import UNKNOWN_LANGUAGE, Contents, TermPair, Wanted
from yakugo.formats.files import one_line
from yakugo.formats.segments import Segmented, given_twice, joined, label
from yakugo.limits import check_markup
from yakugo.messages import InputError
from yakugo.terms import any_of

_INSIDE = r"""((?:\s(?:"[^"<]*+"|[^<>])*+)?)>"""
_ROOT = re.compile(r"<((src|ref|tst)set|seg)[\s>]", re.IGNORECASE)
_XML = re.compile(r"<(dataset|src|ref|hyp|tmx|xliff)[\s>]")
_TAG = re.compile(f"<(/?(?:srcset|refset|tstset|doc|seg)){_INSIDE}", re.IGNORECASE)
_MARK = re.compile(f"<(/?)term{_INSIDE}")
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+))""")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_DEEPEST_MARKS = 8


class _Segment(NamedTuple):
    kind: str
    """`srcset`, `refset` or `tstset`."""
    attributes: dict[str, str]
    """Those of its set and its document."""
    id: str
    marked: str


def recognises(text: str) -> bool:
    start = text[:5000].lstrip()
    return start.startswith("<") and bool(_ROOT.search(start)) and not _XML.search(start)


def parse(text: str, wanted: Wanted) -> Contents:
    check_markup(text)
    segments = list(_segments(text))
    if not segments:
        raise InputError("It is SGML, but has no “seg” elements.")
    marked = joined(_documents(segments), wanted.role)
    # The marks of a reference tell which rendering it uses, so they come before the source's.
    lines = next(iter(marked.translations.values()), marked.sources or [])
    is_source = not marked.translations
    return marked._replace(
        translations={a: list(map(_plain, each)) for a, each in marked.translations.items()},
        sources=marked.sources and list(map(_plain, marked.sources)),
        holds_terms=(holds_terms := any(map(_MARK.search, lines))),
        pairs=[list(_pairs(line, is_source, wanted)) for line in lines]
        if holds_terms and wanted.role == "terms"
        else None,
    )


def _segments(text: str) -> Iterator[_Segment]:
    kind, of_set, of_document, count = "", dict[str, str](), dict[str, str](), 0
    tags = _TAG.finditer(text)
    for tag in tags:
        name, attributes = tag[1].lower(), _attributes(tag[2])
        if name == "seg":
            is_empty = tag[0].endswith("/>")
            end = tag if is_empty else next(tags, None)
            if end is None or not (is_empty or end[1].lower() == "/seg"):
                raise _broken(text, tag.start())
            count += 1
            number = attributes.get("id", str(count)).strip(" /")
            yield _Segment(kind, of_set | of_document, number, text[tag.end() : end.start()])
        elif name == "/seg":
            raise _broken(text, tag.start())
        elif name == "doc":
            of_document, count = attributes, 0
        elif not name.startswith("/"):
            kind, of_set = name, attributes


def _broken(text: str, place: int) -> InputError:
    return InputError(
        "The SGML is broken at line {line}. Each segment must stand between <seg> and </seg>.",
        line=text.count("\n", 0, place) + 1,
    )


def _documents(segments: list[_Segment]) -> list[Segmented]:
    """With their marks. A file of several references repeats each document for each of them."""
    documents: dict[str, Segmented] = {}
    for kind, attributes, number, marked in segments:
        name = label(attributes.get("docid") or attributes.get("id", ""))
        empty = Segmented(label(attributes.get("genre", "")), name, {}, {})
        document = documents.setdefault(name, empty)
        if kind == "srcset" and document.source is not None:
            texts = document.source
        else:
            author = attributes.get("refid") or attributes.get("sysid", "")
            texts = document.translations.setdefault(author, {})
        if number in texts:
            raise given_twice(name)
        texts[number] = marked
    return list(documents.values())


def _attributes(inside: str) -> dict[str, str]:
    return {name.lower(): _text("".join(value)) for name, *value in _ATTRIBUTE.findall(inside)}


def _text(escaped: str) -> str:
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), escaped))


def _plain(marked: str) -> str:
    """A mark has a space on either side, and one of the two is the sentence's."""
    plain, count = _MARK.subn("", marked)
    return _text(re.sub("  +", " ", plain) if count else plain)


def _pairs(marked: str, is_source: bool, wanted: Wanted) -> Iterator[TermPair]:
    opened: deque[re.Match[str]] = deque(maxlen=_DEEPEST_MARKS)
    for mark in _MARK.finditer(marked):
        if not mark[1]:
            opened.append(mark)
        elif opened:
            start = opened.pop()
            words, given = _plain(marked[start.end() : mark.start()]), _attributes(start[2])
            if is_source:
                source, target = words, any_of(given.get("tgt", "").split("|"))
            else:
                source, target = given.get("src", ""), words
            yield {wanted.source_language or UNKNOWN_LANGUAGE: source, wanted.language: target}

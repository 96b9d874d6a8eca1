"""Tells a file's format from its contents, never from its name."""

from importlib import import_module
from typing import Protocol, cast

from yakugo.formats.contents import Contents, Wanted, untitled
from yakugo.formats.files import split_sentences
from yakugo.formats.layouts import FORMATS
from yakugo.limits import check_sentences


class Format(Protocol):
    def recognises(self, text: str) -> bool:
        """Judged by the start of the text alone, which is all that a stream shows."""

    def parse(self, text: str, wanted: Wanted) -> Contents: ...


def format_of(text: str) -> Format | None:
    """None for plain text."""
    formats = (cast(Format, import_module(name)) for name in FORMATS)
    return next((each for each in formats if each.recognises(text)), None)


def parse_sentences(text: str, wanted: Wanted) -> Contents:
    found = format_of(text)
    if found is None:
        return untitled(split_sentences(text))
    contents = found.parse(text, wanted)
    for lines in [contents.sources or [], *contents.translations.values()]:
        check_sentences(lines)
    return contents

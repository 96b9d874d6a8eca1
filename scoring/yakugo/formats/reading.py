"""Tells a file's format from its contents, never from its name."""

from yakugo.formats.aspec import is_aspec, parse_aspec
from yakugo.formats.contents import Contents, Role, untitled
from yakugo.formats.files import split_sentences
from yakugo.formats.wmt25 import is_wmt25, parse_wmt25
from yakugo.formats.wmt_xml import is_wmt_xml, parse_wmt_xml
from yakugo.limits import check_sentences


def parse_sentences(
    text: str, role: Role, language: str, source_language: str | None = None
) -> Contents:
    """`language` is the target language, which a file with two languages needs."""
    if is_wmt_xml(text):
        contents = parse_wmt_xml(text, role, language)
    elif is_wmt25(text):
        contents = parse_wmt25(text, language, source_language)
    else:
        lines = split_sentences(text)
        return parse_aspec(lines, language) if is_aspec(lines) else untitled(lines)
    for lines in [contents.sources or [], *contents.translations.values()]:
        check_sentences(lines)
    return contents

"""ASPEC's files: identifiers, then Japanese, then English or Chinese, separated by ` ||| `."""

import re

from yakugo.formats.contents import Contents, Wanted, untitled
from yakugo.formats.files import first_lines, split_sentences
from yakugo.languages import base_language
from yakugo.messages import InputError

# An empty field has no room for two spaces, and at the end of a stripped line has none.
SEPARATOR = re.compile(r"(?<= )\|\|\|(?= |$)")


def recognises(text: str) -> bool:
    sample = first_lines(text, 100)
    return 2 * sum(bool(SEPARATOR.search(line.strip())) for line in sample) > len(sample)


def parse(text: str, wanted: Wanted) -> Contents:
    lines = split_sentences(text)
    rows = [(number, SEPARATOR.split(line)) for number, line in enumerate(lines, 1) if line]
    widths = sorted(len(fields) for _, fields in rows)
    width = max(2, widths[len(widths) // 2])
    for number, fields in rows:
        if len(fields) != width:
            raise InputError(
                "Line {line} has {found} fields separated by “ ||| ”, but others have {expected}.",
                line=number,
                found=len(fields),
                expected=width,
            )
    japanese, other = ([fields[column].strip() for _, fields in rows] for column in (-2, -1))
    if all(field.isascii() and " " not in field for field in japanese):
        # Those are identifiers: the file has one language only.
        return untitled(other)
    is_into_japanese = base_language(wanted.language) == "ja"
    return untitled(japanese, other) if is_into_japanese else untitled(other, japanese)

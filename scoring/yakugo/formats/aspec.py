"""ASPEC's files: identifiers, then Japanese, then English or Chinese, separated by ` ||| `."""

import re
from collections.abc import Sequence

from yakugo.formats.contents import Contents, untitled
from yakugo.messages import InputError

# An empty field has no room for two spaces, and at the end of a stripped line has none.
_SEPARATOR = re.compile(r"(?<= )\|\|\|(?= |$)")


def is_aspec(lines: Sequence[str]) -> bool:
    sample = [line for line in lines[:100] if line]
    return 2 * sum(bool(_SEPARATOR.search(line)) for line in sample) > len(sample)


def parse_aspec(lines: Sequence[str], language: str) -> Contents:
    rows = [(number, _SEPARATOR.split(line)) for number, line in enumerate(lines, 1) if line]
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
    return untitled(japanese, other) if language == "ja" else untitled(other, japanese)

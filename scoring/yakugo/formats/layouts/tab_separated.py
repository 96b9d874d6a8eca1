"""Columns separated by tabs. Nothing tells a second reference from a source, so none is read."""

from collections import Counter

from yakugo.formats.contents import Contents, Wanted
from yakugo.formats.files import first_lines
from yakugo.limits import MAX_REFERENCES
from yakugo.messages import InputError

_SAMPLE_LINES = 100


def recognises(text: str) -> bool:
    return _width(text) is not None


def parse(text: str, wanted: Wanted) -> Contents:
    if wanted.role == "terms":
        raise InputError(
            "It has columns separated by tabs, as a glossary has. A term list has only the "
            "translated terms, one a line, and a blank line after each sentence's."
        )
    raise InputError(
        "It has {count} columns separated by tabs. "
        "Give each reference, output or source as a file of its own: {command}",
        count=_width(text) or 0,
        command="cut -f2 FILE",
    )


def _width(text: str) -> int | None:
    """A stray tab makes no table, and nor do the many in a long document."""
    lines = first_lines(text, _SAMPLE_LINES)
    if not any("\t" in line.strip() for line in lines):
        return None
    widths = Counter(line.count("\t") + 1 for line in lines if "\t" in line)
    width, count = widths.most_common(1)[0]
    is_ragged = widths.total() > 0.8 * len(lines) and max(widths) <= MAX_REFERENCES
    return width if 2 * count > len(lines) or is_ragged else None

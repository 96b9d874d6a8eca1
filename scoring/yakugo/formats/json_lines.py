"""JSON Lines: a value on each line."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from yakugo.formats.files import split_lines
from yakugo.limits import MAX_LINE_CHARACTERS, check_line_count, check_sentences
from yakugo.messages import InputError

# A line holds two sentences and their terms, perhaps at six characters an escape.
_LONGEST = 20 * MAX_LINE_CHARACTERS
_LINE = re.compile(r"\S[^\n]*")


def is_mostly(start: re.Pattern[str], text: str) -> bool:
    """Whether lines start so as a rule: one stray line, of JSON or of prose, decides nothing."""
    lines = [match[0].rstrip() for match in islice(_LINE.finditer(text), 20)]
    return bool(lines) and 2 * sum(bool(start.match(line)) for line in lines) >= len(lines)


def json_lines(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A blank line's value is None."""
    if re.match(r"\s*\[\s*\n", text):
        raise InputError("It is one JSON array. Write JSON Lines: one line for each sentence.")
    check_line_count(text)
    lines = split_lines(text)
    check_sentences(lines, _LONGEST)
    for number, line in enumerate(lines, 1):
        try:
            value = json.loads(line) if line else None
        except (ValueError, RecursionError) as error:
            raise InputError(
                "Line {line} is not valid JSON. Each line must hold one whole JSON value.",
                line=number,
            ) from error
        yield number, value

"""JSON Lines: a value on each line."""

import json
from collections.abc import Iterator
from typing import Any

from yakugo.files import split_lines
from yakugo.limits import MAX_LINE_CHARACTERS, check_line_count, check_sentences
from yakugo.messages import InputError

# A line holds two sentences and their terms, perhaps at six characters an escape.
_LONGEST = 20 * MAX_LINE_CHARACTERS


def json_lines(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A blank line's value is None."""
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

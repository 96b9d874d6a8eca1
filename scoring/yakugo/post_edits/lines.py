"""Files whose lines belong together: outputs, their post-edits, and what is said of each."""

import re
from collections.abc import Sequence

from yakugo.formats.files import drop_trailing_blanks
from yakugo.languages import HAN, KANA, KATAKANA
from yakugo.messages import InputError, naming

_LONGER_THAN_A_WORD = f"(?![{KATAKANA}]{{10}})[{HAN}{KANA}]{{10}}"
"""Only a loanword has so many letters."""


def side_by_side(files: Sequence[tuple[str, list[str]]]) -> list[list[str]]:
    """Each named file's lines, equally many. Lines at the end that are blank in all are none."""
    lengths = {name: len(drop_trailing_blanks(ls, 0)) for name, ls in files}
    longest = max(lengths, key=lengths.__getitem__)
    for name, lines in files:
        with naming(name):
            if not lengths[longest]:
                raise InputError("It has no sentences.")
            if len(lines) < lengths[longest]:
                raise InputError(
                    "It has {found} lines, but {file} has {expected}. Give each a line for every "
                    "sentence.",
                    found=len(lines),
                    file=longest,
                    expected=lengths[longest],
                )
    return [lines[: lengths[longest]] for _, lines in files]


def look_unsplit(lines: Sequence[str]) -> bool:
    """Whether they are Japanese or Chinese with no spaces between the words."""
    unsplit = sum(bool(re.search(_LONGER_THAN_A_WORD, line)) for line in lines)
    return 2 * unsplit > sum(map(bool, lines))

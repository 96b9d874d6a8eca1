"""The source language of a glossary, where only the target language is named."""

import re
from collections.abc import Sequence
from itertools import islice

from yakugo.formats.columns import script_rank
from yakugo.formats.contents import UNKNOWN_LANGUAGE
from yakugo.formats.glossary_files.headings import language_in
from yakugo.formats.glossary_files.tbx import is_xml
from yakugo.formats.spreadsheets import Sheet
from yakugo.languages import is_language

_TOP_ROWS, _TOP_BYTES, _SAMPLE = 50, 200_000, 200
_TAG = re.compile(rb"""lang=["']([\w-]+)""")


def candidates(data: bytes, target: str, encoding: str, sources: Sequence[str]) -> list[str]:
    """Those that the file names and the sources may be in, then one that stands for a script."""
    if is_xml(data):
        cells = [tag.decode() for tag in _TAG.findall(data[:_TOP_BYTES].replace(b"\0", b""))]
    else:
        cells = [c for row in islice(Sheet(data, encoding).rows(), _TOP_ROWS) for c in row.cells]
    codes = dict.fromkeys(language_in(cell, (target, "en")) for cell in dict.fromkeys(cells))
    sample = sources[:_SAMPLE]
    others = [code for code in codes if code and not is_language(code, target)]
    named = [code for code in others if not sample or script_rank(sample, code) is not None]
    by_script = (code for code in ("ja", "zh") if code != target and script_rank(sample, code) == 0)
    return [*named, next(by_script, UNKNOWN_LANGUAGE)]

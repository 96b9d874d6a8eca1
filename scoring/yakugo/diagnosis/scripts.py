"""Whether text is written in the script of its language."""

import re
from collections.abc import Sequence

_KANA = re.compile("[\u3041-\u30fa]+")
_HAN = re.compile("[\u3400-\u9fff]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_SAMPLE_LINES = 100
_FEWEST_LETTERS = 30


def is_other_language(lines: Sequence[str], language: str) -> bool:
    """Whether the lines clearly are not in the language. Only ja and zh are told from the rest."""
    text = " ".join(line[:300] for line in lines[:: len(lines) // _SAMPLE_LINES + 1])
    kana, han, letters = (sum(map(len, kind.findall(text))) for kind in (_KANA, _HAN, _LETTERS))
    if letters < _FEWEST_LETTERS:
        return False
    if language == "ja":
        return kana < letters / 50
    if language == "zh":
        return han < letters / 10 or kana > letters / 10
    return kana > letters / 10 or (han > letters / 2 and language not in ("yue", "lzh"))

"""Whether text is written in the script of its language."""

from collections import Counter
from collections.abc import Sequence

from yakugo.languages import is_chinese_or_japanese, letters_of, script_of, usual_scripts

_SAMPLE_LINES = 100
_FEWEST_LETTERS = 30


def is_other_language(lines: Sequence[str], language: str) -> bool:
    """Whether the lines clearly are not in the language. Those of one script are not told apart."""
    text = " ".join(line[:300] for line in lines[:: len(lines) // _SAMPLE_LINES + 1])
    if text.isascii() and script_of(language) == "Latn":
        return False
    counts = Counter(text)
    if _letters(counts) < _FEWEST_LETTERS or _is_in(counts, script_of(language)):
        return False
    if is_chinese_or_japanese(language):
        return True
    scripts = usual_scripts(language)
    return bool(scripts) and not any(_is_in(counts, script) for script in scripts)


def _letters(counts: Counter[str], script: str | None = None) -> int:
    return sum(map(counts.__getitem__, "".join(letters_of(script).findall("".join(counts)))))


def _is_in(counts: Counter[str], script: str) -> bool:
    """Any language may have many Latin letters, in names, formulas and addresses."""
    letters, kana = _letters(counts), _letters(counts, "Hrkt")
    if script == "Jpan":
        return kana >= letters / 50
    own, latin = _letters(counts, script), _letters(counts, "Latn")
    if kana > letters / 10:
        return False
    if script == "Latn":
        return own >= letters / 2
    others = letters - latin - own
    # Korean may have more Hanja than Hangul.
    return own >= letters / 10 and (own >= others or script == "Kore")

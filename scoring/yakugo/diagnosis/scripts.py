"""Whether text is written in the script of its language."""

from collections.abc import Sequence

from yakugo.languages import count_letters, is_chinese_or_japanese, script_of, usual_scripts

_SAMPLE_LINES = 100
_FEWEST_LETTERS = 30


def is_other_language(lines: Sequence[str], language: str) -> bool:
    """Whether the lines clearly are not in the language. Those of one script are not told apart."""
    text = " ".join(line[:300] for line in lines[:: len(lines) // _SAMPLE_LINES + 1])
    if count_letters(text) < _FEWEST_LETTERS or _is_in(text, script_of(language)):
        return False
    if is_chinese_or_japanese(language):
        return True
    scripts = usual_scripts(language)
    return bool(scripts) and not any(_is_in(text, script) for script in scripts)


def _is_in(text: str, script: str) -> bool:
    """Any language may have many Latin letters, in names, formulas and addresses."""
    letters, kana = count_letters(text), count_letters(text, "Hrkt")
    if script == "Jpan":
        return kana >= letters / 50
    own, latin = count_letters(text, script), count_letters(text, "Latn")
    if kana > letters / 10:
        return False
    if script == "Latn":
        return own >= letters / 2
    others = letters - latin - own
    # Korean may have more Hanja than Hangul.
    return own >= letters / 10 and (own >= others or script == "Kore")

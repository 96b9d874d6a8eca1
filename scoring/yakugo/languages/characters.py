"""Kinds of character. The constants go inside a regular expression's brackets: `[{HAN}{KANA}]`."""

import unicodedata

HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
"""With 々, 〆 and 〇, and the rare ones of names, such as 𠮷."""
HIRAGANA = "\u3041-\u3096\u309d-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
"""With the long-vowel mark and the half-width forms, but not the middle dot."""
KANA = HIRAGANA + KATAKANA
HANGUL = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3"


def is_in_word(character: str) -> bool:
    """Unlike a regular expression's \\w, this counts marks, such as Devanagari's vowel signs."""
    return character == "_" or unicodedata.category(character)[0] in "LMN"

"""Languages: their codes, names and scripts, from Unicode's CLDR as Babel ships it."""

from yakugo.languages.characters import HAN, HANGUL, HIRAGANA, KANA, KATAKANA, is_in_word
from yakugo.languages.codes import base_language, language_code, language_pair, named_language
from yakugo.languages.letters import letters_of, usual_scripts
from yakugo.languages.matching import best_tags, is_language, language_fit
from yakugo.languages.names import language_name
from yakugo.languages.writing import has_case, is_chinese_or_japanese, is_unspaced, script_of

__all__ = [
    "HAN",
    "HANGUL",
    "HIRAGANA",
    "KANA",
    "KATAKANA",
    "base_language",
    "best_tags",
    "has_case",
    "is_chinese_or_japanese",
    "is_in_word",
    "is_language",
    "is_unspaced",
    "language_code",
    "language_fit",
    "language_name",
    "language_pair",
    "letters_of",
    "named_language",
    "script_of",
    "usual_scripts",
]

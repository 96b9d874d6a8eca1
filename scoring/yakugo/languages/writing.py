"""How a language is written, which follows from its script."""

from functools import lru_cache

from yakugo.languages import cldr
from yakugo.languages.codes import read_tag

_CHINESE_OR_JAPANESE = {"Hans", "Hant", "Hani", "Hanb", "Bopo", "Jpan", "Hira", "Kana", "Hrkt"}
_SOUTH_EAST_ASIAN = {"Thai", "Laoo", "Khmr", "Mymr", "Lana", "Tale", "Talu", "Tavt", "Bali", "Java"}
_UNSPACED = _CHINESE_OR_JAPANESE | _SOUTH_EAST_ASIAN | {"Tibt", "Yiii"}
_CASED = {"Latn", "Cyrl", "Grek", "Armn", "Adlm", "Cher", "Copt", "Glag", "Osge"}


@lru_cache(maxsize=1024)
def script_of(language: str) -> str:
    """Its ISO 15924 code, such as `Thai`, `Jpan` or `Hant`; `Latn` where nothing is known."""
    if language in cldr.WITHOUT_LOADING:
        return cldr.WITHOUT_LOADING[language]
    tag = read_tag(language)
    return tag.filled().script if tag else "Latn"


def is_unspaced(language: str) -> bool:
    """Whether the language is written without spaces between its words."""
    return script_of(language) in _UNSPACED


def has_case(language: str) -> bool:
    """Whether its own letters have capitals. Any language may quote some that do."""
    return script_of(language) in _CASED


def is_chinese_or_japanese(language: str) -> bool:
    """Whether it is written in Han characters or kana, as Cantonese is too."""
    return script_of(language) in _CHINESE_OR_JAPANESE

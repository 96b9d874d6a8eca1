"""Language codes, as users and other tools spell them."""

import re

from yakugo.messages import InputError

_ALIASES = {
    "jpn": "ja",
    "jp": "ja",
    "japanese": "ja",
    "zho": "zh",
    "chi": "zh",
    "cmn": "zh",
    "chinese": "zh",
    "eng": "en",
    "enu": "en",
    "english": "en",
    "deu": "de",
    "ger": "de",
    "german": "de",
    "kor": "ko",
    "korean": "ko",
}
_CODE = re.compile(r"[a-z]{2,3}")


def language_code(spelling: str) -> str:
    """`ja` for `ja`, `JA`, `ja-JP` and `jpn`."""
    code = _base(spelling)
    if not _CODE.fullmatch(code):
        raise InputError("“{code}” is not a language code. Use one such as ja.", code=spelling)
    return code


def is_language(spelling: str, language: str) -> bool:
    return _base(spelling) == language


def _base(spelling: str) -> str:
    base = re.split("[-_]", spelling.strip().lower())[0]
    return _ALIASES.get(base, base)


def language_pair(spelling: str) -> tuple[str, str]:
    """The source and target languages of `ja-en`."""
    sides = re.split("[-_]", spelling.strip())
    if len(sides) != 2:
        raise InputError("“{pair}” is not a language pair. Use one such as ja-en.", pair=spelling)
    return language_code(sides[0]), language_code(sides[1])


def is_unspaced(language: str) -> bool:
    """Whether the language is written without spaces between its words."""
    return language in ("ja", "zh")

"""The names of languages, read and written."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from yakugo.languages import cldr
from yakugo.languages.tags import Tag, parse_tag

if TYPE_CHECKING:
    from babel.core import Locale

# In common use, but not CLDR's first choice, which is all that Babel keeps.
_OTHER_NAMES = {
    "en": {
        "bengali": "bn",
        "farsi": "fa",
        "mandarin": "zh",
        "mandarin chinese": "zh",
        "myanmar": "my",
        "oriya": "or",
        "panjabi": "pa",
        "sinhalese": "si",
        "slovene": "sl",
    },
    "ja": {"和文": "ja", "英文": "en"},
    "zh": {"日文": "ja", "汉语": "zh", "漢語": "zh"},
}
_SEPARATORS = re.compile(r"[-_\s,()\[\]、]+")


def language_name(code: str, reader: str = "en") -> str:
    """`Chinese (Taiwan)` for `zh-TW`, or `中国語 (台湾)` for a reader of `ja`."""
    tag, locale = parse_tag(code), _locale(reader)
    if not (tag and locale and tag.language in locale.languages):
        return code
    name = locale.languages[tag.language]
    parts = (
        locale.scripts.get(tag.script, tag.script),
        locale.territories.get(tag.region, tag.region),
        locale.variants.get(tag.variant.upper(), tag.variant),
    )
    return f"{name} ({', '.join(filter(None, parts))})" if any(parts) else name


def parse_name(name: str, reader: str) -> Tag | None:
    """The language that a reader of another calls `Thai`, `Chinese (Traditional)` or `英語`."""
    words = _plain(name).split()
    languages, parts = _names(reader)
    for count in range(len(words), 0, -1):
        if code := languages.get(" ".join(words[:count])):
            rest = " ".join(words[count:])
            subtags = [parts[rest]] if rest in parts else [parts.get(w, w) for w in words[count:]]
            if tag := parse_tag("-".join([code, *subtags])):
                return tag
    return None


@cache
def _names(reader: str) -> tuple[dict[str, str], dict[str, str]]:
    """The codes of languages by name, and those of scripts and regions."""
    locale = _locale(reader)
    if not locale:
        return {}, {}
    languages = _by_name(locale.languages) | _OTHER_NAMES.get(reader, {})
    return languages, _by_name(locale.territories) | _by_name(locale.scripts)


def _by_name(names: Mapping[str, str]) -> dict[str, str]:
    return {_plain(name): code for code, name in names.items()}


def _plain(name: str) -> str:
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", name).casefold()).strip()


@cache
def _locale(code: str) -> "Locale | None":
    tag = parse_tag(code)
    if not tag:
        return None
    names = f"{tag.language}_{tag.filled().script}", tag.language
    return next((cldr.locale(name) for name in names if name in cldr.locales()), None)

"""The letters of each script."""

import re
from functools import cache

from yakugo.languages import cldr
from yakugo.languages.characters import HAN, HANGUL, KANA
from yakugo.languages.codes import read_tag
from yakugo.languages.tags import named_variants

# Unicode has no such scripts as Jpan and Hant; and for Latin, the commonest, this saves an import.
_RANGES = {
    "Latn": "A-Za-zÀ-ÖØ-öø-\u02af\u1e00-\u1effＡ-Ｚａ-ｚ",
    "Jpan": HAN + KANA,
    "Hrkt": KANA,
    "Kore": HANGUL,
    "Hans": HAN,
    "Hant": HAN,
}
_ANY_LETTERS = r"[^\W\d_]+"


@cache
def letters_of(script: str | None) -> re.Pattern[str]:
    """Matches a run of the script's letters, or with None, of any letters. Marks are left out."""
    if script is None:
        return re.compile(_ANY_LETTERS)
    if script in _RANGES:
        return re.compile(f"[{_RANGES[script]}]+")
    import regex

    try:
        return regex.compile(rf"[\p{{Script_Extensions={script}}}&&\p{{L}}]+", regex.VERSION1)
    except regex.error:  # A style, such as Fraktur, or a script newer than the library.
        return letters_of(None)


@cache
def usual_scripts(language: str) -> tuple[str, ...]:
    """The likeliest first: Cyrillic and Latin for `sr`. There are none if it is unknown."""
    tag = read_tag(language)
    if not tag or not (tag.is_known or tag.script):
        return ()
    if tag.script:
        return (tag.script,)
    # A spelling with a name of its own, such as Hindi in Latin letters, is not the language's.
    others = sorted(
        name[-4:]
        for name in cldr.locales()
        if name[:-5] == tag.language and name[-4:].istitle()
        if name not in named_variants(tag.language)
    )
    return tuple(dict.fromkeys([tag.filled().script, *others]))

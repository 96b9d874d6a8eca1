"""Whether a file's tag serves the language that is wanted."""

from collections.abc import Iterable

from yakugo.languages.codes import read_tag

OTHER_SCRIPT, OTHER_REGION, GENERAL, IMPLIED, SAME = range(1, 6)


def language_fit(spelling: str, language: str) -> int:
    """How well text tagged `spelling` serves `language`: 0 if it does not, and more if better.

    A plain `zh` serves any variant and any variant serves it, but `zh-CN` never serves `zh-TW`.
    """
    found, wanted = read_tag(spelling), read_tag(language)
    if not (found and wanted):
        return 0
    if found == wanted:
        return SAME
    if {found.language, wanted.language} == {"no", "nb"}:  # Norwegian is Bokmål, unless said.
        return GENERAL
    if found.language != wanted.language:
        return 0
    if found.filled().script != wanted.filled().script:
        return OTHER_SCRIPT if found.is_bare or wanted.is_bare else 0
    if found.filled() == wanted.filled():
        return IMPLIED
    if found.region and wanted.region and found.region != wanted.region:
        return 0
    return OTHER_REGION if found.region else GENERAL


def is_language(spelling: str, language: str) -> bool:
    return language_fit(spelling, language) > 0


def best_tags(spellings: Iterable[str], language: str) -> list[str]:
    """Those that serve the language best, in their order; none if none serves it."""
    fits = {spelling: language_fit(spelling, language) for spelling in spellings}
    best = max(fits.values(), default=0)
    return [spelling for spelling, fit in fits.items() if fit == best > 0]

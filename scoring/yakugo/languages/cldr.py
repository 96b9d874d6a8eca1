"""Unicode's CLDR, which Babel loads only when it is needed."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel.core import Locale

WITHOUT_LOADING = {"en": "Latn", "ja": "Jpan", "zh": "Hans"}
"""The scripts of WAT's languages, so that scoring them starts at once."""


@cache
def table(name: Any) -> dict[str, str]:
    from babel.core import get_global

    return dict(get_global(name))


@cache
def locales() -> frozenset[str]:
    """Such as `sr`, `sr_Latn` and `fr_CA`."""
    from babel.localedata import locale_identifiers

    return frozenset(locale_identifiers())


@cache
def locale(name: str) -> "Locale":
    from babel.core import Locale

    language, _, script = name.partition("_")
    return Locale(language, script=script or None)

"""Words' dictionary forms, from simplemma. Nothing of it is loaded before it is needed."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from yakugo.languages import base_language

Lemmatiser = Callable[[str], str]
"""From a word to its lemma, in lower case."""

_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs", "sh": "hbs", "fil": "tl"}
# What \w lacks: accents, and the marks of Cyrillic, Hebrew, Arabic and the Indian scripts.
_LETTER = (
    r"[\w\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670"
    r"\u0900-\u0963\u0966-\u0dff\u200c\u200d]"
)
_TOKEN = rf"{_LETTER}+(?:(?<=[\u0400-\u04ff])['’][\u0400-\u04ff]+)?|\S"
"""Ukrainian has apostrophes inside its words. Elsewhere one ends a word, as in `l'arbre`."""


@cache
def tokens() -> re.Pattern[str]:
    """Words, and each mark of punctuation, so that no row of lemmas runs across one."""
    return re.compile(_TOKEN)


@cache
def has_lemmas(language: str) -> bool:
    """Told from its files, since importing it takes as long as scoring an output."""
    return (_package() / "strategies/dictionaries/data" / f"{_code(language)}.plzma").exists()


@cache
def lemmatiser_signature() -> str:
    from simplemma import __version__

    return f"simplemma-{__version__}"


@lru_cache(maxsize=8)
def lemmatiser(language: str) -> Lemmatiser:
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy

    # Its compact dictionaries also load sooner, by more than their look-ups cost.
    strategy, code = DefaultStrategy(low_memory=True), _code(language)
    lemmatize = Lemmatizer(0, lemmatization_strategy=strategy).lemmatize
    return lru_cache(maxsize=2**17)(lambda word: lemmatize(word, code).lower())


def _code(language: str) -> str:
    return _CODES.get(base := base_language(language), base)


def _package() -> Path:
    spec = find_spec("simplemma")
    return Path(str(spec and spec.origin)).parent

"""Words' dictionary forms, from simplemma. Nothing of it is loaded before it is needed."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from yakugo.languages import base_language

Lemmatiser = Callable[[str], str]
"""From a word to its lemma, in lower case."""

_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs", "sh": "hbs", "fil": "tl"}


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

    from yakugo.terms.lemma_dictionary import Dictionaries

    strategy, code = DefaultStrategy(dictionary_factory=Dictionaries()), _code(language)
    lemmatize = Lemmatizer(lemmatization_strategy=strategy).lemmatize

    @lru_cache(maxsize=2**17)
    def lemma(word: str) -> str:
        """A lemma may have one in turn, as a participle has. A term may be in either form."""
        first = lemmatize(word, code)
        return "".join((first if first == word else lemmatize(first, code)).lower().split())

    return lemma


def _code(language: str) -> str:
    return _CODES.get(base := base_language(language), base)


def _package() -> Path:
    spec = find_spec("simplemma")
    return Path(str(spec and spec.origin)).parent

"""sacreBLEU's tokenisers, run so that they do as little work as they can."""

import re
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from inspect import unwrap
from itertools import chain
from pathlib import Path
from string import punctuation
from typing import Any

from yakugo.languages import is_chinese_or_japanese, is_unspaced, script_of
from yakugo.memo import Memo
from yakugo.messages import InputError

_CLASSES = {
    "13a": "Tokenizer13a",
    "ja-mecab": "TokenizerJaMecab",
    "ko-mecab": "TokenizerKoMecab",
    "zh": "TokenizerZh",
    "char": "TokenizerChar",
    "intl": "TokenizerV14International",
    "none": "NoneTokenizer",
}
TOKENIZERS = tuple(_CLASSES)
"""Those that need no download."""
_BY_SCRIPT = {"Jpan": "ja-mecab", "Kore": "ko-mecab", "Hang": "ko-mecab"}
_NEEDS_CONTEXT = frozenset("0123456789&<")
"""In a word with no number, entity or tag, 13a's rules only set punctuation apart."""
_SPACED_PUNCTUATION = {ord(mark): f" {mark} " for mark in punctuation if mark not in "'-"}


def default_tokenizer(language: str) -> str:
    """sacreBLEU's where it has one. 13a would take a clause without spaces for one word."""
    if by_dictionary := _BY_SCRIPT.get(script_of(language)):
        return by_dictionary
    return "zh" if is_chinese_or_japanese(language) else "char" if is_unspaced(language) else "13a"


class Tokenizer:
    def __init__(self, name: str) -> None:
        if name not in TOKENIZERS:
            raise InputError(
                "“{name}” is not a tokeniser. Use one of {names}.",
                name=name,
                names=", ".join(TOKENIZERS),
            )
        self.name = name
        self.takes_words_alone = name == "13a"
        """Whether a word's tokens are the same wherever it stands."""
        module = import_module(f"{_package()}.tokenizer_{name.replace('-', '_')}")
        self._tokenizer: Any = getattr(module, _CLASSES[name])()
        self.signature: str = self._tokenizer.signature()
        # sacreBLEU's cache would keep 65,536 lines in a worker's memory.
        self._uncached = unwrap(type(self._tokenizer).__call__)
        self._split_word = Memo(self._tokenize_word).__getitem__
        self._split_run = Memo(self._by_word).__getitem__

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        if self.takes_words_alone:
            return list(map(self._by_word, lines))
        if self.name == "zh":
            return list(map(self._chinese, lines))
        if self.name.endswith("mecab"):
            from yakugo.metrics.mecab import mecab_tokens  # It needs NumPy, and the others do not.

            return [mecab_tokens(line, self._tokenizer.tagger) for line in lines]
        return list(map(self._by_line, lines))

    def _by_line(self, line: str) -> list[str]:
        return self._uncached(self._tokenizer, line.rstrip()).split()

    def _by_word(self, line: str) -> list[str]:
        """No rule of 13a looks across a space, so each distinct word is tokenised once."""
        return " ".join(map(self._split_word, line.split())).split()

    def _chinese(self, line: str) -> list[str]:
        line = line.strip()
        # Unlike 13a, zh does not pad a line, which matters to a point or a comma at its edge.
        if line.strip(".,") != line:
            return self._by_line(line)
        runs: list[Any] = _chinese_runs().split(" ".join(line.split()))
        runs[::2] = map(self._split_run, runs[::2])  # The others are a token for each character.
        return list(chain.from_iterable(runs))

    def _tokenize_word(self, word: str) -> str:
        if word.isalnum():
            return word
        if _NEEDS_CONTEXT.isdisjoint(word):
            return word.translate(_SPACED_PUNCTUATION)
        if self.name == "zh":
            return self._tokenizer._post_tokenizer(f" {word} ")
        return self._tokenizer(word)


@cache
def _chinese_runs() -> re.Pattern[str]:
    """sacreBLEU compares a character with its bounds as strings, and some have two characters."""
    bounds = import_module(f"{_package()}.tokenizer_zh")._UCODE_RANGES
    ranges = "".join(f"{chr(ord(low[0]) + len(low) - 1)}-{high[0]}" for low, high in bounds)
    return re.compile(f"([{ranges}]+)")


@cache
def _package() -> str:
    """Import `sacrebleu.tokenizers` alone, under another name.

    `import sacrebleu` also loads its downloaders, which takes longer than scoring a file does.
    """
    name = "_sacrebleu_tokenizers"
    sacrebleu = find_spec("sacrebleu")
    assert sacrebleu and sacrebleu.origin
    spec = spec_from_file_location(name, Path(sacrebleu.origin).parent / "tokenizers/__init__.py")
    assert spec and spec.loader
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return name

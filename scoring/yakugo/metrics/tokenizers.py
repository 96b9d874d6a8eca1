"""sacreBLEU's tokenisers, run so that they do as little work as they can."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from yakugo.messages import InputError

_CLASSES = {
    "13a": "Tokenizer13a",
    "ja-mecab": "TokenizerJaMecab",
    "zh": "TokenizerZh",
    "char": "TokenizerChar",
    "intl": "TokenizerV14International",
    "none": "NoneTokenizer",
}
TOKENIZERS = tuple(_CLASSES)
"""Those that need no download."""


def default_tokenizer(language: str) -> str:
    return {"ja": "ja-mecab", "zh": "zh"}.get(language, "13a")


class Tokenizer:
    def __init__(self, name: str) -> None:
        if name not in TOKENIZERS:
            raise InputError(
                "“{name}” is not a tokeniser. Use one of {names}.",
                name=name,
                names=", ".join(TOKENIZERS),
            )
        self.name = name
        module = import_module(f"{_package()}.tokenizer_{name.replace('-', '_')}")
        self._tokenizer: Any = getattr(module, _CLASSES[name])()
        self.signature: str = self._tokenizer.signature()

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        return [self._tokenizer(line.rstrip()).split() for line in lines]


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

"""Sentence pairs in memory, packed so that millions take little more room than their text."""

import hashlib
from array import array
from collections.abc import Iterable

from yakugo.messages import InputError


class Corpus:
    def __init__(self, pairs: Iterable[tuple[str, str]], languages: tuple[str, str]) -> None:
        self.languages = languages
        self._text = bytearray()
        self._ends = array("q", [0])
        for pair in pairs:
            for sentence in pair:
                self._text += sentence.encode()
                self._ends.append(len(self._text))
        if not len(self):
            raise InputError("The corpus has no sentence pairs.")

    def __len__(self) -> int:
        return len(self._ends) // 2

    def __getitem__(self, index: int) -> tuple[str, str]:
        start, middle, end = self._ends[2 * index : 2 * index + 3]
        return self._text[start:middle].decode(), self._text[middle:end].decode()

    def hold_out(self, count: int) -> "Corpus":
        """Remove the last pairs, and return them."""
        kept = len(self) - count
        if kept < 1:
            raise InputError("The corpus has too few sentence pairs to train on.")
        held = Corpus((self[index] for index in range(kept, len(self))), self.languages)
        del self._text[self._ends[2 * kept] :], self._ends[2 * kept + 1 :]
        return held

    def digest(self) -> str:
        return hashlib.sha256(self._text).hexdigest()

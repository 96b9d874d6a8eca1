"""simplemma's dictionaries, decoded only where they are looked into.

simplemma decodes a million words before the first look-up, which takes longer than scoring does.
Its file is a run of records, sorted by word: how many bytes the word shares with the one before,
the rest of it, then its lemma. So a regular expression can pass over all words with one beginning.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache

from simplemma.strategies.dictionaries import frontcode
from simplemma.strategies.dictionaries.dictionary_factory import (
    CachingDictionaryFactory,
    DecodedStrMapping,
    _read_decompressed,
)
from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamMap

_BEGINNING = 8
"""Bytes that the words of a run share."""
_LONGEST_DECODED, _STEP = 600, 8
"""A run of more bytes is split by a beginning that is so much longer."""
_LONGEST_BEGINNING = 24
_UNREAD = b"\xff"


class Dictionaries(CachingDictionaryFactory):
    def _get_dictionary_uncached(self, lang: str) -> Mapping[str, str]:
        dictionary = Dictionary(_read_decompressed(lang))
        return dictionary if dictionary.is_whole else StreamMap(lang)


class Dictionary(DecodedStrMapping):
    def __init__(self, data: bytes) -> None:
        is_reversed, self._length, start = frontcode._read_header(data)
        self._step = -1 if is_reversed else 1
        self._root = _Run(data[start:], b"", _BEGINNING, None)
        self.is_whole = sum(map(len, self._root.parts)) == len(self._root.data)
        """False if a word has over 127 bytes, and so a length that is written otherwise."""

    def _lookup(self, key: str) -> str | None:
        lemma = self._root.find(key.encode()[:: self._step])
        return None if lemma is None else lemma[:: self._step].decode()

    def __iter__(self) -> Iterator[str]:
        records = frontcode._iter_records(self._root.data, 0)
        return (word[:: self._step].decode() for _, word, _ in records)

    def __len__(self) -> int:
        return self._length


class _Run:
    """Records from the word `first` on. It is split or decoded when first looked into."""

    def __init__(
        self, data: bytes, first: bytes, shared: int, place: "tuple[_Run, int] | None"
    ) -> None:
        self.data, self._shared, self._place = data, shared, place
        self._lemmas: dict[bytes, bytes] = {}
        self.parts: list[bytes] = []
        self._firsts: list[bytes] = []
        self._runs: dict[int, _Run] = {}
        if len(data) <= _LONGEST_DECODED or shared > _LONGEST_BEGINNING:
            records = frontcode._iter_records(data, 0, first, _UNREAD)
            self._lemmas = {word: lemma for _, word, lemma in records}
            return
        self.parts = _runs_of(shared).findall(data)
        for part in self.parts:
            first = first[: part[0]] + part[2 : 2 + part[1]]
            self._firsts.append(first)

    def find(self, word: bytes) -> bytes | None:
        if self._firsts:
            return self._run(max(bisect_right(self._firsts, word) - 1, 0)).find(word)
        lemma = self._lemmas.get(word)
        return self._lemma_before() if lemma is _UNREAD else lemma

    def _run(self, index: int) -> "_Run":
        if index not in self._runs:
            data, first = self.parts[index], self._firsts[index]
            self._runs[index] = _Run(data, first, self._shared + _STEP, (self, index))
        return self._runs[index]

    def _lemma_before(self) -> bytes | None:
        """A record may say only that its lemma is that of the word before."""
        run = self
        while run._place:
            parent, index = run._place
            run = parent._run(index - 1) if index else parent
            while index and run._firsts:
                run = run._run(len(run._firsts) - 1)
            if index and (lemma := next(reversed(run._lemmas.values()))) is not _UNREAD:
                return lemma
        return None


@cache
def _runs_of(shared: int) -> re.Pattern[bytes]:
    """A record, and all after it that share so many bytes."""
    counted = "|".join(
        rf"\x{size:02x}" + ("." * size if size < 5 else f".{{{size}}}") for size in range(128)
    )
    rest = rf"(?:{counted})(?:\xfe|.(?:{counted}))"
    return re.compile(rf"(?s).{rest}(?:[\x{shared:02x}-\x7f]{rest})*+".encode())

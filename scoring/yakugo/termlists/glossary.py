"""A glossary, and where its entries occur in a sentence pair."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ahocorasick_rs import AhoCorasick, Implementation

from yakugo.formats.files import FilePath, read_bytes
from yakugo.languages import is_unspaced
from yakugo.messages import naming
from yakugo.termlists.folding import fold
from yakugo.termlists.glossary_files import glossary_entries
from yakugo.termlists.pairs import AlignedTerm, Span, check_parallel, without_overlaps

_LETTER = r"[^\W_\u2e80-\U0003ffff]"
_INSIDE_WORD = re.compile(rf"(?<={_LETTER})(?={_LETTER})")
_PLURAL_ENDING = re.compile(rf"(?<=[a-z]{{3}})(?:(?<=[sxzho])es|s)(?!{_LETTER})")


class Glossary:
    """Entries are (source, target). They match whatever their case and width."""

    def __init__(self, entries: Iterable[tuple[str, str]], languages: tuple[str, str]) -> None:
        self.languages = languages
        self.entries = [(source, target) for source, target in entries if source and target]
        renderings: dict[str, list[str]] = {}
        for source, target in self.entries:
            renderings.setdefault(fold(source), []).append(target)
        self._renderings = list(renderings.values())
        self._finder = AhoCorasick(
            renderings, store_patterns=False, implementation=Implementation.NoncontiguousNFA
        )

    def __len__(self) -> int:
        return len(self.entries)

    def match(self, source: str, reference: str) -> list[AlignedTerm]:
        """The entries found on both sides, as the sentences spell them. The longest win."""
        found = sorted(self._occurrences(fold(source), fold(reference)), key=self._length_order)
        return without_overlaps(AlignedTerm.between(source, s, reference, t) for s, t in found)

    def match_all(
        self, sources: Sequence[str], references: Sequence[str]
    ) -> list[list[AlignedTerm]]:
        check_parallel(len(sources), len(references))
        return list(map(self.match, sources, references))

    def _occurrences(self, source: str, reference: str) -> Iterator[tuple[Span, Span]]:
        for entry, start, end in self._finder.find_matches_as_indexes(source, overlapping=True):
            if not (source_span := _whole_words(source, start, end, self.languages[0])):
                continue
            for target in map(fold, self._renderings[entry]):
                at = -1
                while (at := reference.find(target, at + 1)) >= 0:
                    if span := _whole_words(reference, at, at + len(target), self.languages[1]):
                        yield source_span, span

    def _length_order(self, spans: tuple[Span, Span]) -> tuple[int, int]:
        """Longest first, by the same side whichever way the pair is translated."""
        source, target = (start - end for start, end in spans)
        by_target = is_unspaced(self.languages[1]) and not is_unspaced(self.languages[0])
        return (target, source) if by_target else (source, target)


def _whole_words(text: str, start: int, end: int, language: str) -> Span | None:
    """The span, with any English plural ending, unless it cuts a word: `art` is not in `start`."""
    if _INSIDE_WORD.match(text, start):
        return None
    if not _INSIDE_WORD.match(text, end):
        return start, end
    plural = language == "en" and _PLURAL_ENDING.match(text, end)
    return (start, plural.end()) if plural else None


def parse_glossary(data: bytes, languages: tuple[str, str], encoding: str = "utf-8") -> Glossary:
    """The glossary in a CSV, TSV or TBX file's contents."""
    return Glossary(glossary_entries(data, languages, encoding), languages)


def read_glossary(path: FilePath, languages: tuple[str, str], encoding: str = "utf-8") -> Glossary:
    with naming(path):
        return parse_glossary(read_bytes(path), languages, encoding)

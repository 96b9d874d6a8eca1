"""A glossary, and where its entries occur in a sentence pair."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from yakugo.formats.files import FilePath, name_of, read_bytes
from yakugo.formats.glossary_files import glossary_entries
from yakugo.languages import is_unspaced, script_of
from yakugo.messages import Message, naming
from yakugo.substrings import automaton
from yakugo.termlists.boundaries import Boundaries
from yakugo.termlists.folding import fold
from yakugo.termlists.pairs import AlignedTerm, Span, check_parallel, without_overlaps

_WORD_BREAK = "\u200b"  # Invisible. Khmer, Thai and Burmese texts have it in some places, or none.


class Glossary:
    """Entries are (source, target). They match whatever their case and width."""

    def __init__(self, entries: Iterable[tuple[str, str]], languages: tuple[str, str]) -> None:
        self.languages = languages
        self.entries = [(s, t) for s, t in entries if s.strip(_WORD_BREAK) and t.strip(_WORD_BREAK)]
        self._boundaries = [Boundaries(language) for language in languages]
        renderings: dict[str, list[str]] = {}
        keys = _key("\0".join([source for source, _ in self.entries])).split("\0")
        for key, (_, target) in zip(keys, self.entries, strict=False):
            renderings.setdefault(key, []).append(target)
        self._keys: dict[int, list[str]] = {}
        self._renderings = list(renderings.values())
        self._finder = automaton(renderings)

    def __len__(self) -> int:
        return len(self.entries)

    def match(self, source: str, reference: str) -> list[AlignedTerm]:
        """The entries found on both sides, as the sentences spell them. The longest win."""
        found = sorted(self._occurrences(source, reference), key=self._length_order)
        return without_overlaps(AlignedTerm.between(source, s, reference, t) for s, t in found)

    def match_all(
        self, sources: Sequence[str], references: Sequence[str]
    ) -> list[list[AlignedTerm]]:
        check_parallel(len(sources), len(references))
        return list(map(self.match, sources, references))

    def doubt(
        self, sources: Sequence[str], references: Sequence[str], pairs_found: int
    ) -> Message | None:
        """Why `match_all` found nothing, or far less than it might have."""
        source, target = self.languages
        if script_of(source) == script_of(target):
            swapped = Glossary((entry[::-1] for entry in self.entries), self.languages)
            if (count := sum(map(len, swapped.match_all(sources, references)))) > 2 * pairs_found:
                return Message(
                    "The glossary gives {found} term pairs, but {count} with its two languages "
                    "swapped. Check the language pair, and that a first row names the columns.",
                    found=pairs_found,
                    count=count,
                )
        if pairs_found or not self.entries:
            return None
        for number, sentence in enumerate(sources, 1):
            for entry, span in self._source_terms(sentence):
                return Message(
                    "No entry of the glossary is in both a source and its reference. Line {line} "
                    "has “{term}”, for one, but its reference lacks “{rendering}”. Terms marked as "
                    "deprecated, forbidden or the like do not count.",
                    line=number,
                    term=sentence[slice(*span)],
                    rendering=self._renderings[entry][0],
                )
        return Message(
            "No source has a term of the glossary. Entries read: {count}, such as “{source}” → "
            "“{target}”.",
            count=len(self),
            source=self.entries[-1][0][:80],
            target=self.entries[-1][1][:80],
        )

    def _source_terms(
        self, source: str, is_wanted: Callable[[int], object] = lambda _: True
    ) -> Iterator[tuple[int, Span]]:
        key = (folded := fold(source)).replace(_WORD_BREAK, "")
        for entry, start, end in self._finder.find_matches_as_indexes(key, overlapping=True):
            if is_wanted(entry) and (
                span := self._boundaries[0].whole(folded, *_restored((start, end), source))
            ):
                yield entry, span

    def _occurrences(self, source: str, reference: str) -> Iterator[tuple[Span, Span]]:
        key = (folded := fold(reference)).replace(_WORD_BREAK, "")

        def used(entry: int) -> list[str]:
            if entry not in self._keys:
                self._keys[entry] = list(map(_key, self._renderings[entry]))
            return [target for target in self._keys[entry] if target in key]

        for entry, source_span in self._source_terms(source, used):
            for target in used(entry):
                at = -1
                while (at := key.find(target, at + 1)) >= 0:
                    span = _restored((at, at + len(target)), reference)
                    if whole := self._boundaries[1].whole(folded, *span):
                        yield source_span, whole

    def _length_order(self, spans: tuple[Span, Span]) -> tuple[int, int]:
        """Longest first, by the same side whichever way the pair is translated."""
        source, target = (start - end for start, end in spans)
        by_target = is_unspaced(self.languages[1]) and not is_unspaced(self.languages[0])
        return (target, source) if by_target else (source, target)


def _key(term: str) -> str:
    return fold(term).replace(_WORD_BREAK, "")


def _restored(span: Span, text: str) -> Span:
    """Where a span of the text's key is in the text."""
    if _WORD_BREAK not in text:
        return span
    origins = [place for place, character in enumerate(text) if character != _WORD_BREAK]
    return origins[span[0]], origins[span[1] - 1] + 1


def parse_glossary(data: bytes, languages: tuple[str, str], encoding: str = "utf-8") -> Glossary:
    """The glossary in a CSV, TSV or TBX file's contents."""
    return Glossary(glossary_entries(data, languages, encoding), languages)


def read_glossary(path: FilePath, languages: tuple[str, str], encoding: str = "utf-8") -> Glossary:
    with naming(name_of(path)):
        return parse_glossary(read_bytes(path), languages, encoding)

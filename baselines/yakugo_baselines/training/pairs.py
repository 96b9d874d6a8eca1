"""A corpus as training sees it: in one direction or both, with its glossary's entries."""

from dataclasses import dataclass
from random import Random

from yakugo.termlists.glossary import Glossary
from yakugo.termlists.pairs import Span
from yakugo_baselines.training.corpus import Corpus


@dataclass
class Pair:
    """A sentence pair in one direction, with the glossary's entries in it."""

    languages: tuple[str, str]
    source: str
    reference: str
    entries: list[tuple[str, Span]]
    """Each source term, and where its rendering is in the reference."""


@dataclass(frozen=True)
class Pairs:
    corpus: Corpus
    glossary: Glossary | None
    both_ways: bool

    def __len__(self) -> int:
        return len(self.corpus) * (1 + self.both_ways)

    def __getitem__(self, index: int) -> Pair:
        backwards, index = divmod(index, len(self.corpus))
        first, second = self.corpus[index]
        found = self.glossary.match(first, second) if self.glossary else []
        if backwards:
            entries = [(term.target, term.source_span) for term in found]
            return Pair(self.corpus.languages[::-1], second, first, entries)
        entries = [(term.source, term.target_span) for term in found]
        return Pair(self.corpus.languages, first, second, entries)

    def another(self, index: int, random: Random) -> int:
        """The index of any pair in the same direction."""
        return index - index % len(self.corpus) + random.randrange(len(self.corpus))

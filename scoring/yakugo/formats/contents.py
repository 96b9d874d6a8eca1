"""What is wanted of a file of sentences, and what it holds, whatever its format."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

Role = Literal["source", "reference", "output", "terms", "glossary"]

TermPair = dict[str, str]
"""A term in each language, by language code."""

Document = list[str]
"""A line's domain, which may be empty, and the id of its document."""

Entry = list[str]
"""A glossary's source term, and the term that renders it."""

UNKNOWN_LANGUAGE = "und"
CONDITIONS = PROPER, RANDOM, NO_TERMS = "proper", "random", "noterm"
"""What WMT gives teams: the terms that it scores, other words, or nothing."""


class Glossary(TypedDict):
    """One list of entries for a whole test set, or one for each document."""

    lists: list[list[Entry]]
    of_line: list[int] | None
    """The index of each line's list. None if there is one for all."""


class Wanted(NamedTuple):
    role: Role
    language: str
    """The target language."""
    source_language: str | None = None
    condition: str = PROPER
    """Which of a WMT file's terms."""


class Contents(NamedTuple):
    translations: dict[str, list[str]]
    """By translator or system. A format that names neither has one, under the empty string."""
    sources: list[str] | None = None
    documents: list[Document] | None = None
    holds_terms: bool = False
    pairs: list[list[TermPair]] | None = None
    """Read only when terms are wanted, so that no fault in them refuses the sentences."""
    glossary: Glossary | None = None
    """In place of `pairs`."""
    is_numbered: bool = False
    """Whether the documents have no names of their own, and so go by their order."""

    def picked(self, indexes: Sequence[int]) -> "Contents":
        """With only these lines, in this order."""
        return self._replace(
            translations={
                author: [lines[i] for i in indexes] for author, lines in self.translations.items()
            },
            sources=self.sources and [self.sources[i] for i in indexes],
            documents=self.documents and [self.documents[i] for i in indexes],
            pairs=self.pairs and [self.pairs[i] for i in indexes],
            glossary=self.glossary and _of_lines(self.glossary, indexes),
        )


def _of_lines(glossary: Glossary, indexes: Sequence[int]) -> Glossary:
    of_line = glossary["of_line"]
    return Glossary(lists=glossary["lists"], of_line=of_line and [of_line[i] for i in indexes])


def untitled(lines: list[str], sources: list[str] | None = None) -> Contents:
    return Contents({"": lines}, sources)

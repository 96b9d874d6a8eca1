"""What is wanted of a file of sentences, and what it holds, whatever its format."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from yakugo.messages import InputError

Role = Literal["source", "reference", "output", "terms"]

TermPair = dict[str, str]
"""A term in each language, by language code."""

Document = list[str]
"""A line's domain, which may be empty, and the id of its document."""

UNKNOWN_LANGUAGE = "und"


class Wanted(NamedTuple):
    role: Role
    language: str
    """The target language."""
    source_language: str | None = None
    any_rendering: bool = False
    """Whether a term's first rendering will do, as it does to translate with but not to score."""

    def rendering(self, renderings: Sequence[str], term: str) -> str:
        if len(renderings) > 1 and not self.any_rendering:
            raise InputError(
                "The term “{term}” has several translations. "
                "The score takes no alternatives: keep the one that the reference uses.",
                term=term[:80],
            )
        return renderings[0] if renderings else ""


class Contents(NamedTuple):
    translations: dict[str, list[str]]
    """By translator or system. A format that names neither has one, under the empty string."""
    sources: list[str] | None = None
    documents: list[Document] | None = None
    holds_terms: bool = False
    pairs: list[list[TermPair]] | None = None
    """Read only when terms are wanted, so that no fault in them refuses the sentences."""

    def picked(self, indexes: Sequence[int]) -> "Contents":
        """With only these lines, in this order."""
        return self._replace(
            translations={
                author: [lines[i] for i in indexes] for author, lines in self.translations.items()
            },
            sources=self.sources and [self.sources[i] for i in indexes],
            documents=self.documents and [self.documents[i] for i in indexes],
            pairs=self.pairs and [self.pairs[i] for i in indexes],
        )


def untitled(lines: list[str], sources: list[str] | None = None) -> Contents:
    return Contents({"": lines}, sources)

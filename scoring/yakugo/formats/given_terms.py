"""The terms that teams may see, which are not always those that are scored."""

from typing import Any, Protocol, TypedDict, cast

from yakugo.formats.contents import Glossary, TermPair


class Given(TypedDict):
    terms: list[list[str]]
    """A list for each sentence, even if all are empty."""
    term_pairs: list[list[TermPair]] | None
    glossary: Glossary | None


class WithTerms(Protocol):
    """A test set, as it is read or as it is stored."""

    @property
    def terms(self) -> Any: ...
    @property
    def term_pairs(self) -> Any: ...
    @property
    def glossary(self) -> Any: ...
    @property
    def given(self) -> Any: ...


def terms_are_secret(data: WithTerms) -> bool:
    """Whether the scored terms tell of the reference, and so does all that is derived from them."""
    return data.glossary is not None or data.given is not None


def for_teams(data: WithTerms) -> Given:
    if data.given is not None:
        return cast(Given, data.given)
    if data.glossary is not None:
        return Given(terms=[[] for _ in data.terms], term_pairs=None, glossary=data.glossary)
    return Given(terms=data.terms, term_pairs=data.term_pairs, glossary=None)

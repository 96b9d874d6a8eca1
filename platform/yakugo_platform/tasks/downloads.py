"""A test set's files, by the names under which the site hands them out."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple
from uuid import UUID

from yakugo.formats.contents import NO_TERMS, PROPER
from yakugo.formats.documents import format_documents
from yakugo.formats.given_terms import Given, for_teams, terms_are_secret
from yakugo.formats.glossaries import format_glossary
from yakugo.formats.term_files import TermPair, format_term_lists, format_term_pairs
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import as_file, texts_of

SOURCE, DOCUMENTS, LISTS, PAIRS = "source.txt", "documents.tsv", "terms.dic", "term-pairs.jsonl"
GLOSSARIES = "glossary.json", "glossary.jsonl"
"""One for a test set, and one for each document."""
SCORED = "scored-"
"""Starts the name of a file of terms that is as secret as the references."""

Writers = dict[str, Callable[[], str]]


class FileNames(NamedTuple):
    for_teams: list[str]
    """What a team translates from."""
    references: list[str]
    scored: list[str]
    """The scored terms, if they are not the teams'."""
    of_scored_terms: dict[str, str]
    """Those of all these that hold the scored terms or their glossary, by their plain names."""

    @property
    def secret(self) -> list[str]:
        return self.references + self.scored


def file_names(test_set: TestSet) -> FileNames:
    return _file_names(test_set, test_set.revision)


@lru_cache(maxsize=1024)
def _file_names(test_set: TestSet, revision: UUID) -> FileNames:
    """Kept apart from the texts, since one page lists the files of all of a task's test sets."""
    given, references, scored = (list(of(test_set)) for of in (_for_teams, _references, _scored))
    own = given if test_set.track.condition == PROPER else []
    of_terms = [name for name in own + scored if name not in (SOURCE, DOCUMENTS)]
    return FileNames(given, references, scored, {n.removeprefix(SCORED): n for n in of_terms})


def data_file(test_set: TestSet, name: str) -> str:
    """The text of a file from `file_names`."""
    return (_for_teams(test_set) | _references(test_set) | _scored(test_set))[name]()


def pairs_file(test_set: TestSet, pairs: list[list[TermPair]]) -> str:
    """With each source term first: PostgreSQL does not keep the order of keys."""
    target = test_set.track.target_language
    return format_term_pairs(
        [{side: pair[side] for side in sorted(pair, key=target.__eq__)} for pair in sentence]
        for sentence in pairs
    )


def _for_teams(test_set: TestSet) -> Writers:
    texts = texts_of(test_set)
    files: Writers = {SOURCE: partial(as_file, texts.sources)}
    if test_set.track.condition != NO_TERMS:
        given = for_teams(texts)
        files |= _glossary(test_set, given) or _lists(test_set, given)
    if texts.documents is not None:
        files[DOCUMENTS] = partial(format_documents, texts.documents)
    return files


def _references(test_set: TestSet) -> Writers:
    return {
        f"reference-{number}.txt" if number > 1 else "reference.txt": partial(as_file, lines)
        for number, lines in enumerate(texts_of(test_set).references, 1)
    }


def _scored(test_set: TestSet) -> Writers:
    texts = texts_of(test_set)
    if not terms_are_secret(texts):
        return {}
    withheld = texts.glossary if texts.given else None
    scored = Given(terms=texts.terms, term_pairs=texts.term_pairs, glossary=withheld)
    files = _lists(test_set, scored) | _glossary(test_set, scored)
    return {SCORED + name: write for name, write in files.items()}


def _lists(test_set: TestSet, terms: Given) -> Writers:
    files: Writers = {LISTS: partial(format_term_lists, terms["terms"])}
    if terms["term_pairs"] is not None:
        files[PAIRS] = partial(pairs_file, test_set, terms["term_pairs"])
    return files


def _glossary(test_set: TestSet, terms: Given) -> Writers:
    if (glossary := terms["glossary"]) is None:
        return {}
    name = GLOSSARIES[glossary["of_line"] is not None]
    sources, language = texts_of(test_set).sources, test_set.track.source_language
    return {name: partial(format_glossary, glossary, sources, language)}

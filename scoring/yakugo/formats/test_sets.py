"""A track's sources, references and terms, with a report of what its organiser should mend."""

from collections.abc import Sequence
from dataclasses import dataclass

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import Contents
from yakugo.formats.files import File, decode_limited, drop_trailing_blanks
from yakugo.formats.reading import parse_sentences
from yakugo.formats.term_files import TermPair, Terms, fit_terms, parse_terms
from yakugo.formats.wmt25 import is_wmt25
from yakugo.limits import check_reference_count
from yakugo.messages import InputError, Message, naming
from yakugo.terms import TermRule

Column = tuple[str, list[str]]
"""A file's name, and lines from it."""


@dataclass(frozen=True)
class TestSet:
    __test__ = False  # Its name would have pytest collect it.

    sources: list[str] | None
    references: list[list[str]]
    terms: list[list[str]]
    term_pairs: list[list[TermPair]] | None
    warnings: list[Message]


def read_test_set(
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    source_language: str | None,
    target_language: str,
    encoding: str = "utf-8",
    *,
    rule: TermRule | None = None,
) -> TestSet:
    """Without `source` or `terms`, a reference file that also holds them supplies them.

    With no terms anywhere, no sentence has any.
    """
    if not references:
        raise InputError("A test set needs a reference.")
    parsed = {
        file: _parse(file, source_language, target_language, encoding)
        for file in dict.fromkeys([*references, source] if source else references)
    }
    columns = [c for file in references for c in _references(file, parsed[file], target_language)]
    check_reference_count(len(columns))
    sources = _sources(source, parsed[source]) if source else parsed[references[0]].sources
    if sources:
        columns.append(((source or references[0]).name, sources))

    terms = terms or next((file for file in parsed if _holds_terms(file, encoding)), None)
    if terms:
        with naming(terms.name):
            listed = parse_terms(decode_limited(terms.data, encoding), target_language)
        fitted = _fit(columns, len(drop_trailing_blanks(listed.lists, 0)))
        with naming(terms.name):
            listed = fit_terms(listed, len(fitted[0]))
    else:
        fitted = _fit(columns, 0)
        listed = Terms([[] for _ in fitted[0]], None)
    sources = fitted.pop() if sources else None
    warnings = check_test_set(sources, fitted, listed.lists, rule or TermRule(target_language))
    return TestSet(sources, fitted, listed.lists, listed.pairs, warnings)


def _parse(file: File, source_language: str | None, language: str, encoding: str) -> Contents:
    with naming(file.name):
        text = decode_limited(file.data, encoding)
        return parse_sentences(text, "reference", language, source_language)


def _references(file: File, contents: Contents, language: str) -> list[Column]:
    with naming(file.name):
        if not contents.translations:
            raise InputError("It has no reference in “{language}”.", language=language)
        if not all(map(any, contents.translations.values())):
            raise InputError("It has no sentences.")
        return [(file.name, lines) for lines in contents.translations.values()]


def _sources(file: File, contents: Contents) -> list[str]:
    with naming(file.name):
        lines = contents.sources or contents.translations.get("")
        if not (lines and any(lines)):
            raise InputError("It has no source sentences.")
        return lines


def _fit(columns: Sequence[Column], last_with_terms: int) -> list[list[str]]:
    """The test set ends at the last sentence that has text in any file, or has terms."""
    lengths = [len(drop_trailing_blanks(lines, 0)) for _, lines in columns]
    length = max(lengths)
    for name, lines in columns:
        if len(lines) < length:
            raise InputError(
                "{file} has {found} sentences, but {other} has {expected}.",
                file=name,
                found=len(lines),
                other=columns[lengths.index(length)][0],
                expected=length,
            )
    if all(len(lines) >= last_with_terms for _, lines in columns):
        length = max(length, last_with_terms)
    return [lines[:length] for _, lines in columns]


def _holds_terms(file: File, encoding: str) -> bool:
    first = decode_limited(file.data, encoding).lstrip().partition("\n")[0]
    return is_wmt25(first) and ('"terms"' in first or '"proper"' in first)

"""Test data as one value, and its one reader."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import (
    CONDITIONS,
    NO_TERMS,
    PROPER,
    Contents,
    Document,
    Glossary,
    TermPair,
    Wanted,
)
from yakugo.formats.documents import in_order_of, parse_documents
from yakugo.formats.files import File, decode_limited, drop_trailing_blanks
from yakugo.formats.given_terms import Given
from yakugo.formats.glossaries import applying, fit_glossary, parse_glossary
from yakugo.formats.reading import format_of, parse_sentences
from yakugo.formats.term_files import Terms, fit_terms, parse_terms
from yakugo.limits import check_length, check_reference_count
from yakugo.messages import InputError, Message, naming
from yakugo.terms import TermRule

Column = tuple[str, list[str]]
"""A file's name, and lines from it."""


@dataclass(frozen=True)
class TestSet:
    """Each part has an entry for each sentence, and is what JSON would give back."""

    __test__ = False  # Its name would have pytest collect it.

    sources: list[str] | None
    references: list[list[str]]
    """The lines of each. Where one of several leaves a sentence out, its line is empty."""
    terms: list[list[str]]
    """Those that are scored. They may be secret: what teams see comes from `for_teams`."""
    term_pairs: list[list[TermPair]] | None = None
    documents: list[Document] | None = None
    glossary: Glossary | None = None
    """If there is one, `terms` and `term_pairs` are its entries that apply, and are secret."""
    given: Given | None = None
    """What teams get in place of the scored terms, which are then secret."""
    warnings: list[Message] = field(default_factory=list, compare=False)
    """What the organiser should mend. They speak of the reference: show no participant."""


PARTS = tuple(part.name for part in fields(TestSet) if part.compare)


def first_reference(lines: Iterable[str]) -> str:
    """Of one sentence's references, the first that does not leave it out."""
    return next(filter(None, lines), "")


def read_test_set(
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    source_language: str | None,
    target_language: str,
    encoding: str = "utf-8",
    *,
    documents: File | None = None,
    glossary: File | None = None,
    condition: str = PROPER,
    given: File | None = None,
    rule: TermRule | None = None,
    length: int = 0,
    checked: bool = True,
) -> TestSet:
    """Any file may be left out. One that also holds the source, terms or documents supplies them.

    With no terms anywhere, no sentence has any. `length` is how many sentences are known to be
    there, even if the last are blank or no file of sentences is given. Unless `checked`, the
    warnings are only those of reading. Teams are to get the terms of the file `given`, or else
    those of WMT's `condition`; the proper ones are scored in any case.
    """
    if not (source or references or length):
        raise InputError("A test set needs a reference.")
    if terms and glossary:
        raise InputError("Give terms for each sentence or a glossary, not both.")
    if condition not in CONDITIONS:
        raise InputError(
            "“{name}” is not a condition. Use proper, random or noterm.", name=str(condition)
        )
    wanted = Wanted("reference", target_language, source_language)
    rule = rule or TermRule(target_language)
    read = [(file, _parse(file, wanted, encoding)) for file in references]
    if source:
        read.append((source, _parse(source, wanted._replace(role="source"), encoding)))
    # The source decides the order of the documents.
    source_first = read[-1:] + read if source else read
    order = next((contents.documents for _, contents in source_first if contents.documents), None)
    read = [(file, _in_order(file, contents, order)) for file, contents in read]

    columns = [c for each in read[: len(references)] for c in _references(*each, target_language)]
    check_reference_count(count := len(columns))
    if source:
        columns.append((source.name, _sources(*read[-1])))
    elif read and read[0][1].sources:
        columns.append((references[0].name, read[0][1].sources))

    length = _length(columns, length) if columns else length
    listed: Terms | Glossary | None = None
    warnings: list[Message] = []
    terms = glossary or terms or next((file for file, each in read if each.holds_terms), None)
    if terms and not glossary:
        listed, warnings = _terms(terms, wanted, encoding, length, order)
    if columns and isinstance(listed, Terms):
        length = _length(columns, max(length, len(drop_trailing_blanks(listed.lists, 0))))
    fitted = [lines[:length] for _, lines in columns]
    sources, translations = next(iter(fitted[count:]), None), _without_none(fitted[:count])
    if glossary:
        listed = parse_glossary(glossary, wanted, encoding, sources, order)

    with naming(terms and terms.name):
        scored = _fitted(listed, length)
        if book := scored["glossary"]:
            lists, pairs = applying(book, sources, translations, source_language, rule)
        else:
            lists, pairs = scored["terms"], scored["term_pairs"]
    instead = None
    if condition == NO_TERMS and not given:
        instead = _fitted(None, length)
    elif file := given or (terms if condition != PROPER else None):
        other = wanted._replace(condition=condition)
        if book:
            listed = parse_glossary(file, other, encoding, sources, order)
        else:
            listed, _ = _terms(file, other, encoding, length, order)
        with naming(file.name):
            instead = _fitted(listed, length)
    if documents:
        order = _documents(documents, wanted, encoding, length)
    if checked:
        warnings += check_test_set(
            sources, translations, lists if terms and not book else None, rule
        )
    order = order and order[:length]
    return TestSet(sources, translations, lists, pairs, order, book, instead, warnings)


def _terms(
    file: File, wanted: Wanted, encoding: str, length: int, order: Sequence[Document] | None
) -> tuple[Terms | Glossary, list[Message]]:
    with naming(file.name):
        text = decode_limited(file.data, encoding)
        return parse_terms(text, wanted._replace(role="terms"), length, order)


def _fitted(listed: Terms | Glossary | None, length: int) -> Given:
    if isinstance(listed, Terms):
        lists, pairs = fit_terms(listed, length)
        return Given(terms=lists, term_pairs=pairs, glossary=None)
    glossary = listed and fit_glossary(listed, length)
    return Given(terms=[[] for _ in range(length)], term_pairs=None, glossary=glossary)


def _parse(file: File, wanted: Wanted, encoding: str) -> Contents:
    with naming(file.name):
        return parse_sentences(decode_limited(file.data, encoding), wanted)


def _in_order(file: File, contents: Contents, order: Sequence[Document] | None) -> Contents:
    with naming(file.name):
        return in_order_of(order, contents)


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


def _documents(file: File, wanted: Wanted, encoding: str, length: int) -> list[Document]:
    """From a document list, or from a test set that names its documents."""
    with naming(file.name):
        text = decode_limited(file.data, encoding)
        is_structured = text.lstrip().startswith(("<", "{")) and format_of(text)
        found = parse_sentences(text, wanted).documents if is_structured else parse_documents(text)
        if not found:
            raise InputError("It lists no documents.")
        check_length(len(found), length)
        return found


def _without_none(references: list[list[str]]) -> list[list[str]]:
    """A script that prints a missing reference writes `None`."""
    for index, lines in enumerate(zip(*references, strict=True)):
        if "None" in lines and any(line not in ("", "None") for line in lines):
            for reference in references:
                reference[index] = "" if reference[index] == "None" else reference[index]
    return references


def _length(columns: Sequence[Column], least: int) -> int:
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
    return max(length, least) if all(len(lines) >= least for _, lines in columns) else length

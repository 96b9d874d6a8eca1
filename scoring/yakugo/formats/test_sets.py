"""Test data as one value, and its one reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import Contents, Document, TermPair, Wanted
from yakugo.formats.documents import in_order_of, parse_documents
from yakugo.formats.files import File, decode_limited, drop_trailing_blanks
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
    term_pairs: list[list[TermPair]] | None = None
    documents: list[Document] | None = None
    warnings: list[Message] = field(default_factory=list, compare=False)
    """What the organiser should mend. They speak of the reference: show no participant."""


PARTS = tuple(part.name for part in fields(TestSet) if part.compare)


def read_test_set(
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    source_language: str | None,
    target_language: str,
    encoding: str = "utf-8",
    *,
    documents: File | None = None,
    rule: TermRule | None = None,
    length: int = 0,
    checked: bool = True,
) -> TestSet:
    """Any file may be left out. One that also holds the source, terms or documents supplies them.

    With no terms anywhere, no sentence has any. `length` is how many sentences are known to be
    there, even if the last are blank or no file of sentences is given. Unless `checked`, the
    warnings are only those of reading.
    """
    if not (source or references or length):
        raise InputError("A test set needs a reference.")
    wanted = Wanted("reference", target_language, source_language, any_rendering=not references)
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

    terms = terms or next((file for file, contents in read if contents.holds_terms), None)
    length = _length(columns, length) if columns else length
    listed, warnings = Terms([], None), list[Message]()
    if terms:
        with naming(terms.name):
            text = decode_limited(terms.data, encoding)
            listed, warnings = parse_terms(text, wanted._replace(role="terms"), length, order)
    if columns:
        length = _length(columns, max(length, len(drop_trailing_blanks(listed.lists, 0))))
    with naming(terms and terms.name):
        listed = fit_terms(listed, length) if terms else Terms([[] for _ in range(length)], None)

    fitted = [lines[:length] for _, lines in columns]
    sources, translations = next(iter(fitted[count:]), None), _without_none(fitted[:count])
    if documents:
        order = _documents(documents, wanted, encoding, length)
    if checked:
        lists = listed.lists if terms else None
        warnings += check_test_set(sources, translations, lists, rule or TermRule(target_language))
    return TestSet(sources, translations, *listed, order and order[:length], warnings)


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

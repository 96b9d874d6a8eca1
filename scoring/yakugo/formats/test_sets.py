"""A track's sources, references and terms, with a report of what its organiser should mend."""

from collections.abc import Sequence
from dataclasses import dataclass

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.files import File, decode_limited, drop_trailing_blanks, fit_length
from yakugo.formats.contents import Contents
from yakugo.formats.reading import parse_sentences
from yakugo.formats.wmt25 import is_wmt25
from yakugo.limits import MAX_REFERENCES
from yakugo.messages import InputError, Message, naming
from yakugo.term_files import TermPair, Terms, parse_terms
from yakugo.terms import TermRule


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
    texts: dict[File, str] = {}
    contents: dict[File, Contents] = {}
    for file in dict.fromkeys([*references, source] if source else references):
        with naming(file.name):
            texts[file] = decode_limited(file.data, encoding)
            contents[file] = parse_sentences(texts[file], target_language, source_language)
    translations = [
        (file, lines)
        for file in references
        for lines in _references(file, contents[file], target_language)
    ]
    if len(translations) > MAX_REFERENCES:
        raise InputError("It has more references than the limit of {limit}.", limit=MAX_REFERENCES)
    sources = _sources(source, contents[source]) if source else contents[references[0]].sources
    columns = [*translations, *([(source or references[0], sources)] if sources else [])]
    fitted = _fit(columns)
    sources = fitted.pop() if sources else None
    length = len(fitted[0])

    terms = terms or next((f for f, text in texts.items() if _holds_terms(text)), None)
    listed = Terms([[] for _ in range(length)], None)
    if terms:
        with naming(terms.name):
            listed = parse_terms(decode_limited(terms.data, encoding), target_language, length)
    rule = rule or TermRule(target_language)
    warnings = check_test_set(sources, fitted, listed.lists, rule)
    return TestSet(sources, fitted, listed.lists, listed.pairs, warnings)


def _references(file: File, contents: Contents, language: str) -> list[list[str]]:
    with naming(file.name):
        if not contents.references:
            raise InputError("It has no reference in “{language}”.", language=language)
        if not all(map(any, contents.references)):
            raise InputError("It has no sentences.")
        return contents.references


def _sources(file: File, contents: Contents) -> list[str]:
    with naming(file.name):
        lines = contents.sources or contents.outputs.get("")
        if not (lines and any(lines)):
            raise InputError("It has no source sentences.")
        return lines


def _fit(columns: Sequence[tuple[File, list[str]]]) -> list[list[str]]:
    """The test set ends at the last line that has text in any file."""
    lengths = [len(drop_trailing_blanks(lines, 0)) for _, lines in columns]
    length = max(lengths)
    for file, lines in columns:
        if len(lines) < length:
            raise InputError(
                "{file} has {found} sentences, but {other} has {expected}.",
                file=file.name,
                found=len(lines),
                other=columns[lengths.index(length)][0].name,
                expected=length,
            )
    return [fit_length(lines, length) for _, lines in columns]


def _holds_terms(text: str) -> bool:
    first = text.lstrip().partition("\n")[0]
    return is_wmt25(first) and ('"terms"' in first or '"proper"' in first)

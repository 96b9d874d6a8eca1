"""A test set and outputs as a Python caller gives them: as paths, or as lists of lines."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats import test_sets
from yakugo.formats.contents import Document
from yakugo.formats.documents import format_documents, in_order_of
from yakugo.formats.files import File, FilePath, decode_limited, name_of, one_line
from yakugo.formats.outputs import Output, check_output, parse_outputs
from yakugo.formats.term_files import format_term_lists
from yakugo.messages import InputError, naming
from yakugo.metrics import shapes
from yakugo.terms import TermRule

Lines = Sequence[str]
Outputs = FilePath | Sequence[FilePath] | Mapping[str, FilePath | Lines]
References = FilePath | Sequence[FilePath | Sequence[str | None]]
Term = str | list[str]
"""One rendering, or alternatives."""
TermLists = FilePath | Sequence[Sequence[Term]]
GlossaryEntries = FilePath | Mapping[str, Term]
Documents = FilePath | Sequence[Sequence[str]]
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]

_WORTH_SHARING = 4 * 10**6
"""Bytes of outputs. Fewer are read sooner than other processes start."""


def read_test_set(
    rule: TermRule,
    *,
    source: FilePath | Lines | None = None,
    references: References = (),
    terms: TermLists | None = None,
    documents: Documents | None = None,
    glossary: GlossaryEntries | None = None,
    source_language: str | None = None,
    encoding: str = "utf-8",
) -> test_sets.TestSet:
    """What every command reads its test data with. The target language is the rule's."""
    return test_sets.read_test_set(
        None if source is None else _text_file(source, "source", encoding),
        _reference_files(references, encoding),
        None if terms is None else _term_file(terms, encoding),
        source_language,
        rule.language,
        documents=None if documents is None else _document_file(documents, encoding),
        glossary=None if glossary is None else _glossary_file(glossary, encoding),
        rule=rule,
    )


def _reference_files(given: References, encoding: str) -> list[File]:
    references = [given] if _is_path(given) else shapes.listed(given)
    if references is None or any(map(_is_sentence, references)):
        raise InputError(
            "Give references as a path, or as a list with a path or a list of lines for each "
            "reference: {example}.",
            example='[["First sentence.", "Second sentence."]]',
        )
    return [
        _text_file(_without_nones(each), f"reference {number}", encoding)
        for number, each in enumerate(references, 1)
    ]


def _without_nones(reference: Any) -> Any:
    lines = shapes.listed(reference)
    return reference if lines is None else ["" if line is None else line for line in lines]


def _text_file(given: FilePath | Lines, name: str, encoding: str) -> File:
    """Lines in memory become a file, so that they are cleaned and checked as any other."""
    if isinstance(given, str | PathLike):
        return _in_utf8(File.read(given), encoding)
    with naming(name):
        if (lines := shapes.strings(given)) is None:
            raise InputError("Give a path, or a list with one string for each sentence.")
        return File(name, "".join(f"{_in_memory(line)}\n" for line in lines).encode())


def _term_file(given: TermLists, encoding: str) -> File:
    if isinstance(given, str | PathLike):
        return _in_utf8(File.read(given), encoding)
    if (rows := shapes.term_rows(given)) is None:
        raise InputError(
            "Give terms as a path, or as a list of terms for each sentence: {example}.",
            example='[["main hall", "pagoda"], []]',
        )
    lists = ([term for term in map(_in_memory, terms) if term] for terms in rows)
    return File("terms", format_term_lists(lists).encode())


def _glossary_file(given: GlossaryEntries, encoding: str) -> File:
    if isinstance(given, str | PathLike):
        from yakugo.formats.glossary_files.tbx import is_xml

        # XML names its own encoding.
        return file if is_xml((file := File.read(given)).data) else _in_utf8(file, encoding)
    rows = shapes.term_rows([[*given], [*given.values()]]) if isinstance(given, Mapping) else None
    if rows is None:
        raise InputError(
            "Give a glossary as a path, or as a mapping from terms to their renderings: {example}.",
            example='{"寺": ["temple", "monastery"]}',
        )
    return File("glossary", json.dumps(dict(zip(*rows, strict=True))).encode())


def _document_file(given: Documents, encoding: str) -> File:
    if isinstance(given, str | PathLike):
        return _in_utf8(File.read(given), encoding)
    rows = shapes.rows(given)
    if rows is None or any(len(row) != 2 for row in rows):
        raise InputError(
            "Give documents as a path, or as a domain and an id for each sentence: {example}.",
            example='[("news", "d1"), ("news", "d2")]',
        )
    return File("documents", format_documents(list(map(_in_memory, row)) for row in rows).encode())


def read_outputs(
    given: Outputs,
    checks: OutputChecks,
    encoding: str,
    documents: Sequence[Document] | None = None,
    source_language: str | None = None,
    mapper: Mapper = map,
) -> dict[str, Output]:
    """By name: a file's stem or, where one file holds several, the system's own."""
    named = given.items() if isinstance(given, Mapping) else _named(given)
    files = [(name, _text_file(each, name, encoding)) for name, each in named]

    def read(index: int) -> list[tuple[str, Output]]:
        name, file = files[index]
        with naming(file.name):
            parsed = parse_outputs(file.data, checks.language, source_language)
            found, own_sources, *_ = in_order_of(documents, parsed)
            return [
                (system if len(found) > 1 else name, check_output(lines, checks, own_sources))
                for system, lines in found.items()
            ]

    is_large = sum(len(file.data) for _, file in files) > _WORTH_SHARING
    outputs: dict[str, Output] = {}
    for each in (mapper if is_large else map)(read, range(len(files))):
        for name, output in each:
            outputs[_unused(name, outputs)] = output
    if not outputs:
        raise InputError("There is no output to score.")
    return outputs


def _in_utf8(file: File, encoding: str) -> File:
    """As lines from memory are."""
    if encoding == "utf-8":
        return file
    with naming(file.name):
        return file._replace(data=decode_limited(file.data, encoding).encode())


def _in_memory(line: str) -> str:
    """A caller has told the lines apart already, so no tab or CR in one may pass for structure."""
    return one_line(line).replace("\t", " ").replace("\r", " ")


def _is_path(given: object) -> bool:
    return isinstance(given, str | PathLike)


def _is_sentence(given: object) -> bool:
    """Whether a string that should be a path looks more like a line of text."""
    if not isinstance(given, str) or (given.isascii() and " " not in given):
        return False
    is_name = len(given.encode(errors="replace")) < 255 and Path(given).exists()
    return not (is_name or re.search(r"/|\\|\.\w+$", given))


def _named(given: Any) -> list[tuple[str, FilePath]]:
    """Files that share a stem are told apart by their paths."""
    paths = [given] if _is_path(given) else shapes.listed(given)
    if paths is None or not all(_is_path(p) and not _is_sentence(p) for p in paths):
        raise InputError("Give outputs as paths, or as a mapping from names to lists of lines.")
    stems = {str(path): Path(name_of(path)).stem for path in paths}
    counts = Counter(stems.values())
    return [(stems[str(p)] if counts[stems[str(p)]] == 1 else str(p), p) for p in paths]


def _unused(name: str, taken: Mapping[str, object]) -> str:
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)

"""A test set and outputs as a Python caller gives them: as paths, or as lists of lines."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats.files import File, FilePath, decode_limited, one_line
from yakugo.formats.outputs import Output, check_output, parse_outputs
from yakugo.formats.term_files import format_term_lists
from yakugo.messages import InputError, naming

Lines = Sequence[str]
Outputs = FilePath | Sequence[FilePath] | Mapping[str, FilePath | Lines]
References = FilePath | Sequence[FilePath | Lines]
TermLists = FilePath | Sequence[Sequence[str]]


def reference_files(given: References, encoding: str) -> list[File]:
    return [
        text_file(each, f"reference {number}", encoding)
        for number, each in enumerate(_listed(given), 1)
    ]


def text_file(given: FilePath | Lines, name: str, encoding: str) -> File:
    """Lines in memory become a file, so that they are cleaned and checked as any other."""
    if isinstance(given, str | PathLike):
        return _read(given, encoding)
    with naming(name):
        return File(name, "".join(f"{one_line(line)}\n" for line in given).encode())


def term_file(given: TermLists, encoding: str) -> File:
    if isinstance(given, str | PathLike):
        return _read(given, encoding)
    if any(isinstance(terms, str) for terms in given):
        raise InputError("Give a list of terms for each sentence, not a string.")
    lists = ([term for term in map(one_line, terms) if term] for terms in given)
    return File("terms", format_term_lists(lists).encode())


def read_outputs(given: Outputs, checks: OutputChecks, encoding: str) -> dict[str, Output]:
    """By name: a file's stem or, where one XML file holds several, the system's own."""
    outputs: dict[str, Output] = {}
    for name, each in given.items() if isinstance(given, Mapping) else _named(_listed(given)):
        file = text_file(each, name, encoding)
        with naming(file.name):
            contents = parse_outputs(file.data, checks.language)
            for system, lines in contents.translations.items():
                wanted = system if len(contents.translations) > 1 else name
                outputs[_unused(wanted, outputs)] = check_output(lines, checks, contents.sources)
    if not outputs:
        raise InputError("There is no output to score.")
    return outputs


def _read(path: FilePath, encoding: str) -> File:
    """In UTF-8, as lines from memory are."""
    file = File.read(path)
    with naming(file.name):
        return (
            file
            if encoding == "utf-8"
            else file._replace(data=decode_limited(file.data, encoding).encode())
        )


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def _named(paths: Sequence[FilePath]) -> list[tuple[str, FilePath]]:
    """Files that share a stem are told apart by their paths."""
    if not all(isinstance(path, str | PathLike) for path in paths):
        raise InputError("Give outputs as paths, or as a mapping from names to lists of lines.")
    stems = Counter(Path(path).stem for path in {str(path) for path in paths})
    return [(Path(p).stem if stems[Path(p).stem] == 1 else str(p), p) for p in paths]


def _unused(name: str, taken: Mapping[str, object]) -> str:
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)

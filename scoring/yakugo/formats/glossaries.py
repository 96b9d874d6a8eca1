"""A glossary for a test set or for each document, and the entries of it that apply to each line."""

import json
from collections.abc import Sequence

from yakugo.formats.contents import UNKNOWN_LANGUAGE, Document, Entry, Glossary, TermPair, Wanted
from yakugo.formats.files import File
from yakugo.formats.term_files import Terms
from yakugo.limits import check_file_size, check_glossary, check_length
from yakugo.messages import InputError, naming
from yakugo.substrings import Finder
from yakugo.terms import TermRule, renderings
from yakugo.terms.words import words_of


def parse_glossary(
    file: File,
    wanted: Wanted,
    encoding: str,
    sources: Sequence[str] | None,
    order: Sequence[Document] | None = None,
) -> Glossary:
    """From a table, TBX, or WMT's JSON or JSON Lines."""
    from yakugo.formats.glossary_files import read_any

    with naming(file.name):
        check_file_size(len(file.data))
        return read_any(file.data, wanted, encoding, sources or [], order)


def fit_glossary(glossary: Glossary, length: int) -> Glossary:
    if glossary["of_line"] is not None:
        check_length(len(glossary["of_line"]), length)
    for entries in glossary["lists"]:
        check_glossary(entries)
    return glossary


def _in_sources(glossary: Glossary, sources: Sequence[str], rule: TermRule) -> list[list[Entry]]:
    """For each line, the entries whose source term it has, in any case."""
    finders = [Finder([term.lower() for term, _ in entries]) for entries in glossary["lists"]]
    found = []
    for index, source in enumerate(sources):
        which = glossary["of_line"][index] if glossary["of_line"] else 0
        entries = [glossary["lists"][which][at] for at in finders[which].present(source.lower())]
        if rule.whole_words:
            words = _spaced(source)
            entries = [entry for entry in entries if _spaced(entry[0]) in words]
        found.append(entries)
    return found


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text.lower()))} "


def applying(
    glossary: Glossary,
    sources: Sequence[str] | None,
    references: Sequence[Sequence[str]],
    source_language: str | None,
    rule: TermRule,
) -> Terms:
    """The entries that each source has, and one of its references too.

    **These give the reference away.** With no reference at all, they are those of the source.
    """
    if sources is None:
        raise InputError("A glossary needs the source sentences too. Give them with --src.")
    source_key, pairs = source_language or UNKNOWN_LANGUAGE, list[list[TermPair]]()
    for index, entries in enumerate(_in_sources(glossary, sources, rule)):
        lacking = [term for _, term in entries] if references else []
        for reference in references:
            lacking = rule.missing(lacking, reference[index])
        unused = set(lacking)
        pairs.append([{source_key: s, rule.language: t} for s, t in entries if t not in unused])
    if references and not any(pairs):
        raise InputError(
            "No entry of the glossary is in both a source and its reference. Check that it is this "
            "test set's, and that a first row names the language of each column."
        )
    return Terms([[pair[rule.language] for pair in each] for each in pairs], pairs)


def format_glossary(glossary: Glossary, sources: Sequence[str], source_language: str) -> str:
    """As WMT's: one JSON object for a test set, or JSON Lines with each line's source and terms."""
    objects = [{term: renderings(target) for term, target in each} for each in glossary["lists"]]
    if glossary["of_line"] is None:
        return json.dumps(objects[0], ensure_ascii=False, indent=1) + "\n"
    records = (
        {source_language: source, "terms": objects[which]}
        for source, which in zip(sources, glossary["of_line"], strict=True)
    )
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)

"""The most that Yakugo reads. Each limit is far above what a shared task needs."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from yakugo.messages import InputError

MAX_FILE_BYTES = 50 * 10**6
MAX_SENTENCES = 200_000
MAX_REFERENCES = 16
MAX_LINE_CHARACTERS = 250_000
"""A segment may be a whole report."""
MAX_TERMS_PER_SENTENCE = 1_000
MAX_GLOSSARY_ENTRIES = 100_000
MAX_TERMS = 2_000_000
MAX_TERM_CHARACTERS = 1_000
MAX_COMBINING_MARKS = 200
"""In a row. The time that Unicode normalisation takes grows as the square of such a run."""
MAX_XML_MARKUP = 1_000_000
"""Tags and attributes. Entities may not be declared, so XML never expands."""
MAX_EXPANSION = 20
"""Characters for each byte of a compressed upload, beyond `MAX_FILE_BYTES`. Text gives about 4."""

_SYMBOL = r"[^\w\s\0-\x7f]"
_RUN_OF_SYMBOLS = f"(?<!{_SYMBOL}){_SYMBOL}{{{MAX_COMBINING_MARKS + 1},}}"


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            "It is larger than the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6
        )


def check_reference_count(count: int) -> None:
    if count > MAX_REFERENCES:
        raise InputError(
            "There are more references than the limit of {limit}.", limit=MAX_REFERENCES
        )


def check_line_count(text: str, limit: int = MAX_SENTENCES) -> None:
    """Refuse a text of too many lines before memory goes to splitting it."""
    if text.count("\n") > limit:
        raise InputError("It has more lines than the limit of {limit}.", limit=limit)


def check_sentences(lines: Sequence[str]) -> None:
    if len(lines) > MAX_SENTENCES:
        raise InputError("It has more sentences than the limit of {limit}.", limit=MAX_SENTENCES)
    if max(map(len, lines), default=0) > MAX_LINE_CHARACTERS:
        for number, line in enumerate(lines, 1):
            check_line(number, line)


def check_line(number: int, line: str, longest: int = MAX_LINE_CHARACTERS) -> None:
    if len(line) > longest:
        raise InputError(
            "Line {line} is longer than the limit of {limit} characters. "
            "Put each sentence on a line of its own.",
            line=number,
            limit=longest,
        )


def check_markup(text: str) -> None:
    if text.count("<") + text.count("=") > MAX_XML_MARKUP:
        raise InputError(
            "It has more XML tags and attributes than the limit of {limit}.", limit=MAX_XML_MARKUP
        )


def check_expansion(characters: int, packed_bytes: int) -> None:
    if characters > MAX_FILE_BYTES + MAX_EXPANSION * packed_bytes:
        raise InputError(
            "It unpacks to more than the limit of {limit} times its size.", limit=MAX_EXPANSION
        )


def check_combining_marks(text: str) -> None:
    for run in re.findall(_RUN_OF_SYMBOLS, text):
        if sum(unicodedata.category(symbol) == "Mn" for symbol in run) > MAX_COMBINING_MARKS:
            raise InputError(
                "It has more accents or other combining marks in a row than the limit of {limit}.",
                limit=MAX_COMBINING_MARKS,
            )


def check_terms(lists: Sequence[Sequence[str]]) -> None:
    if sum(map(len, lists)) > MAX_TERMS:
        raise InputError("It has more terms than the limit of {limit}.", limit=MAX_TERMS)
    for number, terms in enumerate(lists, 1):
        if len(terms) > MAX_TERMS_PER_SENTENCE:
            raise InputError(
                "Sentence {sentence} has {count} terms, more than the limit of {limit}. "
                "List only the terms that the sentence uses, not a whole glossary.",
                sentence=number,
                count=len(terms),
                limit=MAX_TERMS_PER_SENTENCE,
            )
        if terms and max(map(len, terms)) > MAX_TERM_CHARACTERS:
            raise InputError(
                "A term of sentence {sentence} is longer than the limit of {limit} characters.",
                sentence=number,
                limit=MAX_TERM_CHARACTERS,
            )


def check_glossary(entries: Sequence[Sequence[str]]) -> None:
    if len(entries) > MAX_GLOSSARY_ENTRIES:
        raise InputError(
            "It has {count} entries, more than a glossary's limit of {limit}.",
            count=len(entries),
            limit=MAX_GLOSSARY_ENTRIES,
        )
    if max(map(len, chain.from_iterable(entries)), default=0) > MAX_TERM_CHARACTERS:
        raise InputError(
            "One of its terms is longer than the limit of {limit} characters.",
            limit=MAX_TERM_CHARACTERS,
        )


def check_length(found: int, expected: int) -> None:
    if found != expected:
        raise InputError(
            "It has {found} sentences, but the test set has {expected}.",
            found=found,
            expected=expected,
        )

"""Term files: WAT's `.dic` lists, term pairs as JSON Lines, and test sets that hold terms."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yakugo.formats.contents import Document, Glossary, Wanted
from yakugo.formats.contents import TermPair as TermPair
from yakugo.formats.documents import in_order_of
from yakugo.formats.files import (
    File,
    FilePath,
    decode_limited,
    drop_trailing_blanks,
    one_line,
    split_lines,
)
from yakugo.formats.json_lines import by_language, is_mostly, json_lines
from yakugo.formats.layouts import aspec
from yakugo.formats.reading import format_of
from yakugo.limits import (
    MAX_SENTENCES,
    MAX_TERMS,
    MAX_TERMS_PER_SENTENCE,
    check_line_count,
    check_terms,
)
from yakugo.messages import InputError, Message, examples, naming
from yakugo.terms import term_from_json, term_to_json

_PAIRS_START = re.compile(r'\[\s*(\{\s*"|\]$|\[\s*[]{])')


class Terms(NamedTuple):
    lists: list[list[str]]
    pairs: list[list[TermPair]] | None


def read_terms(path: FilePath, language: str, length: int, encoding: str = "utf-8") -> Terms:
    """Each sentence's terms in `language`, and its term pairs if the file holds pairs."""
    file = File.read(path)
    with naming(file.name):
        text = decode_limited(file.data, encoding)
        terms, _ = parse_terms(text, Wanted("terms", language), length)
        if not isinstance(terms, Terms):
            raise InputError("It is a glossary, not a list of terms for each sentence.")
        return fit_terms(terms, length)


def parse_terms(
    text: str, wanted: Wanted, length: int = 0, documents: Sequence[Document] | None = None
) -> tuple[Terms | Glossary, list[Message]]:
    """The terms or glossary of a file in any format, in the order of `documents`, and warnings."""
    pairs: list[list[TermPair]] | None
    if is_mostly(_PAIRS_START, text):
        pairs = parse_term_pairs(text, wanted, length)
    elif (found := format_of(text)) and not (found is aspec and _has_term_lists(text)):
        contents = in_order_of(documents, found.parse(text, wanted))
        if contents.glossary:
            return contents.glossary, []
        if (pairs := contents.pairs) is None:
            raise InputError("It holds sentences, but no terms.")
    else:
        lists = parse_term_lists(text)
        check_terms(lists)
        return Terms(lists, None), []
    return _in_language(pairs, wanted.language)


def _has_term_lists(text: str) -> bool:
    """Alternatives are set apart as ASPEC's fields are, but ASPEC has no blank lines."""
    return "" in (lines := split_lines(text)) or len(lines) == 1


def fit_terms(terms: Terms, length: int) -> Terms:
    """Drop empty lists beyond the test set's length, and refuse any other difference."""
    lists, pairs = drop_trailing_blanks(terms.lists, length), terms.pairs
    if len(lists) == length:
        return Terms(lists, pairs and pairs[:length])
    if pairs is None:
        raise InputError(
            "It has term lists for {found} sentences, but the test set has {expected}. "
            "Put one term on a line. Every blank line ends one sentence's list, even an empty one.",
            found=len(lists),
            expected=length,
        )
    raise InputError(
        "It has term lists for {found} sentences, but the test set has {expected}. "
        "Give one line to each sentence. Among term pairs, a blank line is a list too.",
        found=len(lists),
        expected=length,
    )


def parse_term_lists(text: str) -> list[list[str]]:
    """One term a line; every blank line ends one sentence's list."""
    check_line_count(text, MAX_TERMS + MAX_SENTENCES)
    lists: list[list[str]] = [[]]
    for number, line in enumerate(split_lines(text), 1):
        if "\r" in line:
            raise InputError(
                "Line {line} has a CR alone, which ends no line. "
                "Save the file with LF or CRLF line ends.",
                line=number,
            )
        if line:
            lists[-1].append(line)
        else:
            lists.append([])
    lists = lists if lists[-1] else lists[:-1]
    if len(lists) == 1 and len(lists[0]) > MAX_TERMS_PER_SENTENCE:
        raise InputError(
            "It is one list of {count} terms. A blank line must end each sentence's list.",
            count=len(lists[0]),
        )
    return lists


def parse_term_pairs(text: str, wanted: Wanted, length: int) -> list[list[TermPair]]:
    """One JSON list a line: `[{"ja": "…", "en": "…"}]`."""
    lines, sentences = list(json_lines(text)), []
    written = [(number, value) for number, value in lines if value is not None]
    # A blank line is an empty list, unless every sentence has its list without it.
    for number, value in written if len(written) == length else lines:
        listed = [] if value is None else value
        if not (isinstance(listed, list) and all(isinstance(pair, dict) for pair in listed)):
            raise InputError(
                "Line {line} is not a list of term pairs, such as {example}.",
                line=number,
                example='[{"ja": "寺", "en": "temple"}]',
            )
        pairs = (by_language(pair, wanted.language, wanted.source_language) for pair in listed)
        sentences.append(list(map(_cleaned, pairs)))
    return sentences


def _cleaned(pair: dict[str, object]) -> TermPair:
    terms = {code: term_from_json(value) for code, value in pair.items()}
    return {code: one_line(term) for code, term in terms.items() if term is not None}


def _in_language(pairs: list[list[TermPair]], language: str) -> tuple[Terms, list[Message]]:
    """Every output has the empty term, so leaving it out changes no sentence's score."""
    for number, sentence in enumerate(pairs, 1):
        if not all(language in pair for pair in sentence):
            raise InputError(
                "A term pair of sentence {sentence} has no term in “{language}”.",
                sentence=number,
                language=language,
            )
    empty = [i for i, sentence in enumerate(pairs) for pair in sentence if not pair[language]]
    pairs = [[pair for pair in sentence if pair[language]] for sentence in pairs]
    lists = [[pair[language] for pair in sentence] for sentence in pairs]
    check_terms(lists)
    warning = Message(
        "Empty terms were left out: {count} (sentences {lines}).",
        count=len(empty),
        lines=examples(dict.fromkeys(empty)),
    )
    return Terms(lists, pairs), [warning] if empty else []


def format_term_lists(lists: Iterable[Sequence[str]]) -> str:
    return "".join("".join(f"{term}\n" for term in terms) + "\n" for terms in lists)


def format_term_pairs(pairs: Iterable[Sequence[TermPair]]) -> str:
    return "".join(json.dumps(pairs_to_json(each), ensure_ascii=False) + "\n" for each in pairs)


def pairs_to_json(pairs: Iterable[TermPair]) -> list[dict[str, str | list[str]]]:
    return [{code: term_to_json(term) for code, term in pair.items()} for pair in pairs]

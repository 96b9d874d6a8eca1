"""Term files: WAT's `.dic` lists, term pairs as JSON Lines, and WMT25's JSON Lines."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from yakugo.formats.files import (
    File,
    FilePath,
    decode_limited,
    drop_trailing_blanks,
    one_line,
    split_lines,
)
from yakugo.formats.json_lines import is_mostly, json_lines
from yakugo.formats.wmt25 import as_record, by_language, is_wmt25
from yakugo.limits import MAX_SENTENCES, MAX_TERMS, check_line_count, check_terms
from yakugo.messages import InputError, naming

TermPair = dict[str, str]
"""A term in each language, by language code."""

_PAIRS_START = re.compile(r'\[\s*(\{\s*"|\]$|\[\s*[]{])')
_WMT25_KEYS = ("terms", "proper")


class Terms(NamedTuple):
    lists: list[list[str]]
    pairs: list[list[TermPair]] | None


def read_terms(path: FilePath, language: str, length: int, encoding: str = "utf-8") -> Terms:
    """Each sentence's terms in `language`, and its term pairs if the file holds pairs."""
    with naming(path):
        return fit_terms(
            parse_terms(decode_limited(File.read(path).data, encoding), language), length
        )


def parse_terms(text: str, language: str) -> Terms:
    """Terms from a file in any of the three formats."""
    pairs = None
    if is_wmt25(text):
        pairs = _parse_wmt25_terms(text, language)
    elif is_mostly(_PAIRS_START, text):
        pairs = parse_term_pairs(text)
    lists = parse_term_lists(text) if pairs is None else _in_language(pairs, language)
    check_terms(lists)
    return Terms(lists, pairs)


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
    for line in split_lines(text):
        if line:
            lists[-1].append(line)
        else:
            lists.append([])
    return lists if lists[-1] else lists[:-1]


def parse_term_pairs(text: str) -> list[list[TermPair]]:
    """One JSON list a line: `[{"ja": "…", "en": "…"}]`."""
    sentences = []
    for number, value in json_lines(text):
        listed = [] if value is None else value
        if not (isinstance(listed, list) and all(isinstance(pair, dict) for pair in listed)):
            raise InputError(
                "Line {line} is not a list of term pairs, such as {example}.",
                line=number,
                example='[{"ja": "寺", "en": "temple"}]',
            )
        pairs = map(by_language, listed)
        sentences.append([{code: one_line(term) for code, term in p.items()} for p in pairs])
    return sentences


def _parse_wmt25_terms(text: str, language: str) -> list[list[TermPair]]:
    sentences = []
    for number, value in json_lines(text):
        if value is None:
            continue
        record = as_record(value, number)
        terms = next((record[key] for key in _WMT25_KEYS if key in record), None)
        if not isinstance(terms, dict):
            raise InputError(
                "Line {line} has no terms: give an object under the key “terms” or “proper”.",
                line=number,
            )
        # “und” is the code for a language that cannot be told.
        other = next((code for code in by_language(record) if code != language), "und")
        sentences.append(
            [{other: one_line(s), language: _one_term(t, number)} for s, t in terms.items()]
        )
    return sentences


def _one_term(value: Any, line: int) -> str:
    term = value[0] if isinstance(value, list) and len(value) == 1 else value
    if not isinstance(term, str):
        raise InputError(
            "Line {line} does not give exactly one translation of each term. "
            "The score takes no alternatives: keep the one that the reference uses.",
            line=line,
        )
    return one_line(term)


def _in_language(pairs: Sequence[Sequence[TermPair]], language: str) -> list[list[str]]:
    for number, sentence in enumerate(pairs, 1):
        if not all(pair.get(language) for pair in sentence):
            raise InputError(
                "A term pair of sentence {sentence} has no term in “{language}”.",
                sentence=number,
                language=language,
            )
    return [[pair[language] for pair in sentence] for sentence in pairs]


def format_term_lists(lists: Iterable[Sequence[str]]) -> str:
    return "".join("".join(f"{term}\n" for term in terms) + "\n" for terms in lists)


def format_term_pairs(pairs: Iterable[Sequence[TermPair]]) -> str:
    return "".join(json.dumps(list(sentence), ensure_ascii=False) + "\n" for sentence in pairs)

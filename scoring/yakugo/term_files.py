"""Term files: WAT's `.dic` lists, and term pairs as JSON Lines."""

import json
from collections.abc import Iterable, Sequence

from yakugo.files import FilePath, decode, fit_length, read_bytes, split_lines
from yakugo.messages import naming

TermPair = dict[str, str]
"""A term in each language, by language code."""


def parse_term_lists(text: str) -> list[list[str]]:
    """One term a line; every blank line ends one sentence's list."""
    lists: list[list[str]] = [[]]
    for line in split_lines(text):
        if line:
            lists[-1].append(line)
        else:
            lists.append([])
    return lists if lists[-1] else lists[:-1]


def parse_term_pairs(text: str) -> list[list[TermPair]]:
    return [json.loads(line) if line else [] for line in split_lines(text)]


def read_terms(
    path: FilePath, language: str, length: int, encoding: str = "utf-8"
) -> tuple[list[list[str]], list[list[TermPair]] | None]:
    """Each sentence's terms in `language`, and its term pairs if the file holds pairs."""
    with naming(path):
        text = decode(read_bytes(path), encoding)
        if not str(path).endswith(".jsonl"):
            return fit_length(parse_term_lists(text), length), None
        pairs = fit_length(parse_term_pairs(text), length)
        return [[pair[language] for pair in sentence] for sentence in pairs], pairs


def format_term_lists(lists: Iterable[Sequence[str]]) -> str:
    return "".join("".join(f"{term}\n" for term in terms) + "\n" for terms in lists)


def format_term_pairs(pairs: Iterable[Sequence[TermPair]]) -> str:
    return "".join(json.dumps(list(sentence), ensure_ascii=False) + "\n" for sentence in pairs)

"""Refuses Python values of the wrong shape, which would be read as other text than was meant."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, repeat
from typing import Any, cast

from yakugo.limits import check_length
from yakugo.messages import InputError
from yakugo.terms import term_from_json


def output_lines(given: Any) -> list[str]:
    if (lines := strings(given)) is None:
        raise InputError("Give an output as a list with one string for each sentence.")
    return lines


def reference_lines(given: Any) -> list[list[str]]:
    """A missing reference, whether None or blank, becomes an empty string."""
    references = rows(given, kinds=str | None)
    if references is None:
        raise InputError(
            "Give references as a list with a list of lines for each reference: {example}.",
            example='[["First sentence.", "Second sentence."]]',
        )
    if not (references and references[0]):
        raise InputError("The test set has no sentences.")
    for lines in references:
        check_length(len(lines), len(references[0]))
    return [[line if line and line.strip() else "" for line in lines] for lines in references]


def term_lists(given: Any, sentences: int) -> list[list[str]]:
    lists = term_rows(given)
    if lists is None:
        raise InputError(
            "Give terms as a list of terms for each sentence: {example}.",
            example='[["main hall", "pagoda"], []]',
        )
    if len(lists) != sentences:
        raise InputError(
            "There are {lists} lists of terms, but each reference has {sentences} sentences.",
            lists=len(lists),
            sentences=sentences,
        )
    return lists


def term_rows(given: Any) -> list[list[str]] | None:
    """A list in place of a term holds its alternatives."""
    lists = rows(given, unordered=True, kinds=str | list)
    if lists is not None and set(map(type, chain.from_iterable(lists))) <= {str}:
        return lists
    terms = [[t if type(t) is str else term_from_json(t) for t in row] for row in lists or ()]
    return None if lists is None or any(None in row for row in terms) else cast(Any, terms)


def listed(given: Any) -> list[Any] | None:
    """None for what would be taken apart wrongly: a string into letters, a mapping into keys."""
    if type(given) is list:
        return given
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set)
    return list(given) if is_list and not hasattr(given, "columns") else None


def strings(given: Any, kinds: Any = str) -> list[str] | None:
    items = listed(given)
    return items if items is None or all(map(isinstance, items, repeat(kinds))) else None


def rows(given: Any, unordered: bool = False, kinds: Any = str) -> list[list[str]] | None:
    """Lists of strings. If they are `unordered`, sets will do."""
    if (outer := listed(given)) is None:
        return None
    if unordered:
        outer = [sorted(row, key=str) if isinstance(row, set | frozenset) else row for row in outer]
    lists = [strings(row, kinds) for row in outer]
    return None if None in lists else [row or [] for row in lists]

"""Which columns of a table with one concept a row hold which language, and their statuses."""

from collections.abc import Sequence
from typing import NamedTuple

from yakugo.formats.columns import has_words, language_columns, script_rank
from yakugo.formats.glossary_files import headings
from yakugo.formats.glossary_files.statuses import is_status, rejects
from yakugo.formats.glossary_files.termbase import lacks_language
from yakugo.formats.spreadsheets import heading
from yakugo.languages import base_language, is_language
from yakugo.messages import InputError

Row = list[str]

_TOP = 50
_MOST_TITLES = 4
_SAMPLE_ROWS = 500


class Column(NamedTuple):
    place: int
    language: str
    statuses: list[int]
    """The columns that may reject its term."""


def find_columns(rows: Sequence[Row], languages: tuple[str, str]) -> tuple[Row, list[Column]]:
    """The header, which is empty if there is none, and the columns of terms."""
    sample = rows[1 :: len(rows) // _SAMPLE_ROWS + 1] or rows
    cells = list(zip(*sample, strict=True))

    def named(row: Row) -> dict[int, str]:
        """Above numbers, `ID` is not Indonesian, nor is `No` Norwegian."""
        found = ((index, headings.language_in(cell, languages)) for index, cell in enumerate(row))
        return {i: code for i, code in found if code and not _is_numbering(cells[i])}

    for row in rows[:_TOP]:
        codes = set(named(row).values())
        if len(codes) > 1 and not _lacking(codes, languages):
            return row, _with_statuses(named(row), row, languages)
    bases = set(map(base_language, languages))
    for number, row in enumerate(rows[: _MOST_TITLES + 1]):
        codes = set(named(row).values())
        if len(codes) > 1 and (not number or bases & set(map(base_language, codes))):
            return row, _with_statuses(
                _with_main_column(named(row), row, languages), row, languages
            )
    return _unnamed(rows, cells, named(rows[0]), languages)


def _is_numbering(cells: Sequence[str]) -> bool:
    return any(map(str.isdigit, "".join(cells))) and not has_words(cells)


def _lacking(codes: set[str], languages: tuple[str, str]) -> list[str]:
    return [wanted for wanted in languages if not any(is_language(c, wanted) for c in codes)]


def _with_main_column(
    named: dict[int, str], row: Row, languages: tuple[str, str]
) -> dict[int, str]:
    """Some tools name every language but the source's, whose column is headed `term`."""
    lacking, main = (
        _lacking(set(named.values()), languages),
        headings.column_of(headings.SOURCE, row),
    )
    if main is None or lacking != [languages[0]]:
        raise lacks_language(lacking[0], named.values())
    return named | {main: languages[0]}


def _with_statuses(named: dict[int, str], header: Row, languages: tuple[str, str]) -> list[Column]:
    """A status is of the term before it, or of the language that it names, or else of the row."""
    columns = [Column(index, code, []) for index, code in sorted(named.items())]
    statuses = [
        index for index, cell in enumerate(header) if is_status(cell) and index not in named
    ]
    for index in statuses:
        code = headings.language_mentioned(header[index], languages)
        owners = [column for column in columns if code in (None, column.language)]
        before = [column for column in owners if column.place < index]
        if before and (code or header.count(header[index]) > 1):
            owners = before[-1:]
        for column in owners:
            column.statuses.append(index)
    return columns


def _unnamed(
    rows: Sequence[Row],
    cells: Sequence[Sequence[str]],
    named: dict[int, str],
    languages: tuple[str, str],
) -> tuple[Row, list[Column]]:
    """By headings such as `source` and `target`, and by script."""
    first = rows[0]
    by_name = [[i for i, code in named.items() if is_language(code, each)] for each in languages]
    headed = [
        own[0] if own else headings.column_of(kind, first)
        for own, kind in zip(by_name, (headings.SOURCE, headings.TARGET), strict=True)
    ]
    places = list(dict.fromkeys(index for index in headed if index is not None))
    if not (is_headed := len(places) == 2):
        places = _likely_terms(first, cells)
        if len(named) == 1 and set(named) <= set(places):  # It says which side comes first.
            places.sort(key=lambda index: (index in by_name[1]) - (index in by_name[0]))
    if sum(all(script_rank(cells[i], code) == 0 for code in languages) for i in places) > 2:
        raise InputError(
            "Its columns in {source} and {target} cannot be told from the others. "
            "Add a first row that names the language of each, such as {source} and {target}.",
            source=languages[0],
            target=languages[1],
        )
    chosen = language_columns(
        list(zip(*(cells[index] for index in places), strict=True)), languages
    )
    terms = dict(zip((places[index] for index in chosen), languages, strict=True))
    others = [index for index in range(len(first)) if index not in terms]
    if is_headed or any(is_status(first[i]) and not rejects("", first[i]) for i in others):
        return first, _with_statuses(terms, first, languages)
    # The first row may still be a header, in any language. As an entry it does no harm.
    return [], [Column(index, code, others) for index, code in terms.items()]


def _likely_terms(first: Row, cells: Sequence[Sequence[str]]) -> list[int]:
    """Not the columns that are headed as remarks, nor those with a few labels over and over."""
    worded = [index for index, column in enumerate(cells) if has_words(column)]
    likely = [
        index
        for index in worded
        if not (headings.REMARK.fullmatch(heading(first[index])) or is_status(first[index]))
        and 3 * len(set(cells[index]) - {""}) > len(cells[index])
    ]
    return likely if len(likely) > 1 else list(range(len(cells)))

"""The layouts of a glossary's table."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import not_

from yakugo.formats.glossary_files import headings
from yakugo.formats.glossary_files.columns import Row, find_columns
from yakugo.formats.glossary_files.statuses import is_status, rejects
from yakugo.formats.glossary_files.termbase import Term, Termbase
from yakugo.formats.spreadsheets import Sheet
from yakugo.messages import InputError

_TOP = 50
_IATE_MARKUP = re.compile(r"</?(?:i|b|em|sub|sup)>")


def read_sheet(sheet: Sheet, languages: tuple[str, str]) -> Termbase:
    # A row with a single cell is a title, or an entry that has no translation yet.
    rows = [cells for _, cells in sheet.rows() if len(cells) - cells.count("") > 1]
    if not rows:
        return Termbase([])
    width = max(map(len, rows))
    for cells in rows:
        cells += [""] * (width - len(cells))
    return (
        _one_term_a_row(rows, languages)
        or _one_pair_a_row(rows, languages)
        or _one_concept_a_row(rows, languages)
    )


def _one_term_a_row(rows: Sequence[Row], languages: tuple[str, str]) -> Termbase | None:
    """IATE's: `E_ID|E_DOMAINS|L_CODE|T_TERM|…`."""
    for number, header in enumerate(rows[:_TOP]):
        kinds = headings.CONCEPT, headings.LANGUAGE, headings.TERM
        key, language, text = (headings.column_of(kind, header) for kind in kinds)
        if key is not None and language is not None and text is None:
            _refuse_without_terms(rows[number + 1 : number + _TOP], key, language, languages)
        if key is None or language is None or text is None:
            continue
        statuses = [index for index, cell in enumerate(header) if is_status(cell)]
        concepts: dict[str, list[Term]] = {}
        concept = ""
        for row in rows[number + 1 :]:
            if row != header:
                concept = row[key] or concept  # Merged cells are saved in their first row alone.
                tag = headings.language_in(row[language], languages) or row[language]
                is_rejected = any(rejects(header[index], row[index]) for index in statuses)
                term = tag, _IATE_MARKUP.sub("", row[text]), is_rejected
                concepts.setdefault(concept, []).append(term)
        return Termbase(concepts.values())
    return None


def _refuse_without_terms(
    rows: Sequence[Row], key: int, language: int, languages: tuple[str, str]
) -> None:
    """Ids that come back in another language show a table with one term a row."""
    if len({(r[key], headings.language_in(r[language], languages)) for r in rows}) > len(
        {row[key] for row in rows}
    ):
        raise InputError(
            "It has a row for each language of an entry, but no column of terms. "
            "Export it with its terms, in a column headed “term” or “T_TERM”."
        )


def _one_pair_a_row(rows: Sequence[Row], languages: tuple[str, str]) -> Termbase | None:
    """DeepL's: `folder,Ordner,EN,DE`, where each row has a direction of its own."""

    def tags(cells: Sequence[str]) -> list[str]:
        return [tag for cell in cells if (tag := headings.language_in(cell, languages))]

    sample = rows[1:_TOP] or rows
    columns = list(enumerate(zip(*sample, strict=True)))
    tagged = [index for index, cells in columns if 2 * len(tags(cells)) > len(cells)]
    others = [index for index, _ in columns if index not in tagged]
    if len(tagged) != 2 or len(others) < 2:
        return None
    directions = [tags([row[index] for index in tagged]) for row in rows]
    if not (usual := next((each for each in directions if len(set(each)) == 2), None)):
        return None

    def terms(row: Row, direction: list[str]) -> Iterator[Term]:
        # A row may leave its languages out, but a header has other text there.
        if len(direction) == 2 or not any(row[index] for index in tagged):
            source, target = direction or usual
            yield source, row[others[0]], False
            yield target, row[others[1]], any(rejects("", row[index]) for index in others[2:])

    return Termbase(map(terms, rows, directions))


def _one_concept_a_row(rows: Sequence[Row], languages: tuple[str, str]) -> Termbase:
    header, columns = find_columns(rows, languages)
    labels = header or [""] * len(rows[0])

    def terms(row: Row) -> Iterator[Term]:
        for index, tag, statuses in columns:
            marks = statuses and [at for at in statuses if rejects(labels[at], row[at])]
            yield tag, row[index], bool(marks)

    body = [row for row in rows[rows.index(header) :] if row != header] if header else rows
    if len(columns) != 2 or columns[0].language == columns[1].language:
        return Termbase(map(terms, body))
    (first, first_tag, _), (second, second_tag, _) = columns
    plain = [bool(row[first] and row[second]) for row in body]
    for at in {at for column in columns for at in column.statuses}:
        marks = {mark for mark in {row[at] for row in body} if rejects(labels[at], mark)}
        plain = [
            is_plain and row[at] not in marks for is_plain, row in zip(plain, body, strict=True)
        ]
    termbase = Termbase(map(terms, compress(body, map(not_, plain))))
    pairs = list(compress(body, plain))
    termbase.add_pairs(
        (first_tag, second_tag), [r[first] for r in pairs], [r[second] for r in pairs]
    )
    return termbase

"""Examples from a table with a row for each translation: its texts, and its score or tags."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isnan, nan

from yakugo.formats.column_names import named_columns
from yakugo.formats.files import one_line
from yakugo.formats.spreadsheets import Row, Sheet, heading
from yakugo.messages import InputError, Message
from yakugo.messages import examples as line_numbers
from yakugo.post_edits.changes import word_places
from yakugo.post_edits.measuring import BAD, OK
from yakugo.ratings.scale import HTER
from yakugo_learned.estimation.examples import Example, Place

_HEADINGS = {
    "source": ("source", "src", "original"),
    "output": ("output", "mt", "translation", "hypothesis", "target"),
    "score": ("score", "zmean"),
    "hter": ("hter",),
    "tokens": ("tokens",),
    "tags": ("tags",),
}
_ANNOTATOR = {"annotator", "rater", "user"}
_OF_RATINGS = {"target", "edited", "postedit", "pe"}
"""Beside an annotator, these mark a file that `yakugo rank` makes more of."""


def find_header(sheet: Sheet) -> Row | None:
    """None if the file is something else, which, as JSON, need not even split into cells."""
    with suppress(InputError):
        return sheet.find(_is_header)
    return None


def _is_header(cells: Sequence[str]) -> bool:
    headings = set(map(heading, cells))
    is_ratings = headings & _ANNOTATOR and headings & _OF_RATINGS
    return not is_ratings and {"source", "output"} <= set(named_columns(cells, _HEADINGS))


def read_table(sheet: Sheet, header: Row, pair: str, warnings: list[Message]) -> list[Example]:
    columns, table = named_columns(header.cells, _HEADINGS), sheet.table_under(header)
    if not {"score", "hter", "tags"} & set(columns):
        raise InputError("The table needs a column “score”, “hter” or “tags”.")
    lines = table.lines.tolist()
    sources, outputs, tokens, tags = (
        table.column(columns[name]) if name in columns else [""] * len(lines)
        for name in ("source", "output", "tokens", "tags")
    )
    scores, rates = (
        table.numbers(columns[name]).tolist() if name in columns else [nan] * len(lines)
        for name in ("score", "hter")
    )

    def examples(row: int) -> Iterator[Example]:
        texts = one_line(sources[row]), one_line(outputs[row]), pair
        if not all(texts):
            return
        spans = _tagged(texts[1], tokens[row], tags[row], lines[row])
        if not isnan(scores[row]):
            yield Example(*texts, scores[row])
        if spans is not None or not isnan(rates[row]):
            yield Example(*texts, None if isnan(rates[row]) else -rates[row], spans, HTER.name)

    by_line = {line: list(examples(row)) for row, line in enumerate(lines)}
    if not any(by_line.values()):
        raise InputError("No row has a source, an output, and a score or tags.")
    if unused := [line - 1 for line, own in by_line.items() if not own]:
        warnings.append(
            Message(
                "Rows dropped for lacking a text or a score: {count} (lines {lines}).",
                count=len(unused),
                lines=line_numbers(unused),
            )
        )
    return [example for own in by_line.values() for example in own]


def _tagged(output: str, tokens: str, tags: str, line: int) -> list[Place] | None:
    """Without `tokens`, the tags are those of the words between the output's spaces."""
    words, given = (tokens or output).split(), tags.upper().split()
    if not given:
        return None
    if len(given) != len(words) or not set(given) <= {OK, BAD}:
        raise InputError(
            "Line {line} needs {count} tags, OK or BAD: one for each of its tokens.",
            line=line,
            count=len(words),
        )
    return [span for span, tag in zip(word_places(output, words), given, strict=True) if tag == BAD]

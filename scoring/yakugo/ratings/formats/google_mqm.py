"""Google's MQM files: a row for each error, with its span between `<v>` and `</v>`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from yakugo.formats.column_names import named_columns
from yakugo.formats.files import one_line
from yakugo.formats.spreadsheets import Sheet, heading, is_quoted_tsv
from yakugo.messages import InputError, Message
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.records import EXTRA, Record, damaged_extra, rows_of
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.offsets import dump_spans, on_clean
from yakugo.ratings.spans import MQM, Span, mqm_score
from yakugo.tables import plain_cell

NO_ERROR = "No-error"
TAGS = re.compile("</?v>")
_HEADINGS = {
    "annotator": ("rater",),
    "system": ("system",),
    "segment": ("segid", "globalsegid", "docsegid", "docid"),
    "source": ("source",),
    "text": ("target",),
    "category": ("category",),
    "severity": ("severity",),
    "document": ("doc",),
    "comment": ("comment",),
    EXTRA: (EXTRA,),
}
_NEEDED = set(list(_HEADINGS)[:7])
_ANSWER = ("annotator", "system", "segment", "document", EXTRA)
_SEVERITIES = ("major", "minor", "critical", "neutral")
_ATTENTION_CHECK = "hotwtest"
# A quote in a cell that is not quoted, or quotes around a cell that needs none.
_NOT_AS_SAVED = re.compile(r'\t[^"\t\n]+"|\t"[^",\t\n]*"\t')

Cells = dict[str, str]


class GoogleMqm(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        if _is_plain(sheet.text):
            sheet = sheet.as_written(is_plain_tsv=True)
        if not (header := sheet.find(_is_header)):
            return None
        columns = named_columns(header.cells, _HEADINGS)
        table = sheet.as_written().table_under(header)
        found = {name: table.column(index) for name, index in columns.items()}
        answers: dict[tuple[str, ...], list[tuple[int, Cells]]] = defaultdict(list)
        checks = 0
        for place, line in enumerate(table.lines.tolist()):
            cells = dict.fromkeys(_HEADINGS, "") | {
                name: plain_cell(column[place]) for name, column in found.items()
            }
            checks += heading(cells["severity"]) == _ATTENTION_CHECK
            answers[tuple(cells[name] for name in _ANSWER)].append((line, cells))
        rows = rows_of(((each[0][0], _record(each)) for each in answers.values()), MQM)
        dropped = Message("Tutorial rows and attention checks dropped: {count}.", count=checks)
        return replace(rows, warnings=[dropped] if checks else [])


def _is_header(cells: Sequence[str]) -> bool:
    return named_columns(cells, _HEADINGS).keys() >= _NEEDED


def _is_plain(text: str) -> bool:
    """Google quotes no cell, so a sentence keeps its quotes unless a spreadsheet saved the file."""
    first = text[:500].partition("\n")[0]
    if not _is_header(first.split("\t")):
        return False
    return not is_quoted_tsv(text) or bool(_NOT_AS_SAVED.search(text))


def _record(errors: list[tuple[int, Cells]]) -> Record:
    """An annotator's rows for one translation are one rating."""
    line, first = errors[0]
    texts = {side: one_line(TAGS.sub("", first[side])) for side in ("source", "text")}
    spans = [span for number, cells in errors for span in _spans(number, cells, texts)]
    record: Record = {name: first[name] for name in _ANSWER[:-1]} | texts
    record |= {"spans": dump_spans(spans), "score": mqm_score(spans)}
    try:
        return record | json.loads(first[EXTRA] or "{}")
    except (ValueError, TypeError, RecursionError) as error:
        raise damaged_extra(line) from error


def _spans(line: int, cells: Cells, texts: dict[str, str]) -> Iterator[Span]:
    severity, category, comment = (one_line(cells[n]) for n in ("severity", "category", "comment"))
    if {heading(severity), heading(category)} & {heading(NO_ERROR), _ATTENTION_CHECK}:
        return
    # An unknown one would cost nothing. Our own export gives the score, and may have other tools'.
    if not (heading(severity) in _SEVERITIES or (severity and cells[EXTRA])):
        raise InputError(
            "Line {line} has the severity “{severity}”. Use Major, Minor, Critical, Neutral or "
            "No-error.",
            line=line,
            severity=severity[:40],
        )
    span = Span(
        None,
        None,
        severity.lower() if cells[EXTRA] else heading(severity),
        category,
        comment=comment,
    )
    for side in ("text", "source"):
        if (start := cells[side].find("<v>")) >= 0:
            plain = TAGS.sub("", cells[side])
            # A span that runs to the end sometimes lacks its closing tag.
            before, closed, _ = cells[side].rpartition("</v>")
            end = max(len(TAGS.sub("", before)), start) if closed else len(plain)
            span = span._replace(start=start, end=end, in_source=side == "source")
            span = _respaced(on_clean(span, plain), one_line(plain), texts[side])
            break
    yield span


def _respaced(span: Span, own: str, text: str) -> Span:
    """The rows of one translation may differ in their spaces. The first row's text is kept."""
    if own == text or span.start is None or "".join(own.split()) != "".join(text.split()):
        return span
    places = [place for place, character in enumerate(text) if not character.isspace()]
    first, last = (len("".join(own[:at].split())) for at in (span.start, span.end))
    end = places[last - 1] + 1 if last else 0
    return span._replace(start=places[first] if first < last else end, end=end)

"""Writing ratings with their texts and spans, as Google's MQM files and as Pearmut's log."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from yakugo.ratings.formats.google_mqm import NO_ERROR, TAGS
from yakugo.ratings.formats.marks import mark_of
from yakugo.ratings.formats.records import EXTRA, extra_of, system_shown
from yakugo.ratings.model import EDIT_DETAILS, Rating, Ratings
from yakugo.ratings.offsets import dump_spans, load_spans, to_utf16, units
from yakugo.ratings.scale import ADEQUACY
from yakugo.ratings.spans import MQM, Span, mqm_score
from yakugo.tables import spreadsheet_cell

_HEADER = "system doc doc_id seg_id rater source target category severity comment"
_ON_ONE_LINE = str.maketrans("\t\r\n", "   ")


def mqm_tsv(ratings: Ratings) -> str:
    """A row for each error, or one that says there is none."""
    numbers, seen = _numbers_in_documents(ratings), Counter[tuple[Any, ...]]()
    lines = ["\t".join([*_HEADER.split(), EXTRA])]
    for rating in ratings:
        spans = load_spans(rating.spans)
        names = {
            "system": system_shown(rating),
            "document": rating.document,
            "segment": str(rating.segment),
            "annotator": rating.annotator,
        }
        held: dict[str, Any] = {name: _flat(cell) for name, cell in names.items()}
        held |= {"source": _flat(rating.source), "text": _flat(rating.text)}
        if rating.spans and all(_fits_tsv(span, rating) for span in spans):
            held |= {"spans": rating.spans, "score": mqm_score(spans)}
        extra = extra_of(rating, ratings, held, MQM)
        if "spans" not in held:
            extra["spans"] = rating.spans
        # Rows that agree in all this are read as one rating.
        seen[key := (*names.values(), repr(extra))] += 1
        extra |= {"screen": seen[key]} if seen[key] > 1 else {}
        system, document, segment, annotator = names.values()
        start = (system, document, str(numbers[document, segment]), segment, annotator)
        for error in _errors(rating, spans):
            cells = (spreadsheet_cell(cell.translate(_ON_ONE_LINE)) for cell in (*start, *error))
            lines.append("\t".join([*cells, json.dumps(extra, ensure_ascii=False)]))
    return "".join(f"{line}\n" for line in lines)


def _flat(cell: str) -> str:
    return TAGS.sub("", cell.translate(_ON_ONE_LINE))


def _fits_tsv(span: Span, rating: Rating) -> bool:
    text = rating.source if span.in_source else rating.text
    cells = (rating.source, rating.text, span.severity, span.category, span.comment)
    is_placed = not span.in_source if span.end is None else span.end <= len(text)
    return is_placed and not rating.offsets and all(_flat(cell) == cell for cell in cells)


def _errors(rating: Rating, spans: list[Span]) -> Iterator[tuple[str, ...]]:
    if not spans:
        yield rating.source, rating.text, NO_ERROR, NO_ERROR, ""
    for span in spans:
        source = _tagged(rating.source, span) if span.in_source else rating.source
        text = rating.text if span.in_source else _tagged(rating.text, span)
        yield source, text, span.category, span.severity.capitalize(), span.comment


def _tagged(text: str, span: Span) -> str:
    if span.is_omission:
        return text
    return f"{text[: span.start]}<v>{text[span.start : span.end]}</v>{text[span.end :]}"


def _numbers_in_documents(ratings: Ratings) -> dict[tuple[str, str], int]:
    segments: dict[str, set[str]] = defaultdict(set)
    for document, segment in zip(ratings.document.tolist(), ratings.segment.tolist(), strict=True):
        segments[document].add(segment)
    return {
        (document, segment): number
        for document, own in segments.items()
        for number, segment in enumerate(sorted(own, key=lambda name: (len(name), name)), 1)
    }


def pearmut_log(ratings: Ratings) -> str:
    """JSON Lines, with a screen for each rating."""
    screens = Counter[str]()
    entries = []
    for rating in ratings:
        system, spans = system_shown(rating), load_spans(rating.spans)
        answer: dict[str, Any] = {"score": rating.score if ratings.scale.is_slider else None}
        held = rating._asdict() | {"system": system, "score": answer["score"], "offsets": ""}
        held |= {"kind": "output", "id": "", "batch": "", "damage": ""}
        held |= dict.fromkeys(EDIT_DETAILS, "")
        if rating.spans:
            answer["error_spans"] = [_pearmut_mark(span, rating) for span in spans]
        extra = extra_of(rating, ratings, held, ADEQUACY)
        if not all(_fits_pearmut(span, rating) for span in spans):
            extra |= {"spans": dump_spans(spans), "offsets": rating.offsets}
        if rating.start > rating.end:
            extra |= {"start": rating.start, "end": rating.end}
        item = {"item_id": rating.segment, "src": rating.source, "tgt": {system: rating.text}}
        entry = {
            "user_id": rating.annotator,
            "item_i": screens[rating.annotator],
            "item": [item | {"doc_id": rating.document, "domain": rating.domain}],
            "annotation": [{system: answer | {EXTRA: extra}}],
            "actions": [{"time": rating.start}, {"time": rating.end}],
        }
        screens[rating.annotator] += 1
        entries.append(json.dumps(entry, ensure_ascii=False) + "\n")
    return "".join(entries)


def _pearmut_mark(span: Span, rating: Rating) -> dict[str, Any]:
    mark = mark_of(to_utf16(span, rating.text), missing=units(rating.text))
    return mark | {"category": span.category or None}


def _fits_pearmut(span: Span, rating: Rating) -> bool:
    is_placed = span.end is None or span.end <= len(rating.text)
    return is_placed and not (span.in_source or span.comment or rating.offsets)

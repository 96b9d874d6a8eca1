"""Spans as a ratings column holds them, and as other tools count them.

Ours count the code points of a clean text: one line, stripped, in NFC. Appraise and Pearmut count
as JavaScript does, in the UTF-16 units of the text as it was given to them.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from yakugo.formats.files import normalize, one_line
from yakugo.ratings.labels import Labels, group
from yakugo.ratings.model import Ratings
from yakugo.ratings.spans import Span

UTF16 = "utf-16"
"""In `Ratings.offsets`."""


def load_spans(cell: str) -> list[Span]:
    """Raises ValueError for anything but a list of spans, or nothing."""
    if not isinstance(listed := json.loads(cell or "[]"), list):
        raise ValueError(f"Not a list: {cell}")
    return list(map(Span.from_json, listed))


def dump_spans(spans: Iterable[Span]) -> str:
    return spans_cell([span.to_json() for span in spans])


def spans_cell(stored: list[dict[str, Any]]) -> str:
    """From each span's `to_json`."""
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def to_utf16(span: Span, text: str) -> Span:
    if span.start is None or span.end is None:
        return span
    return _with_excess(span, len(text), units(text[: span.start]), units(text[: span.end]))


def from_utf16(span: Span, text: str) -> Span:
    """Half of a surrogate pair stands for its character."""
    if span.start is None or span.end is None or (length := units(text)) == len(text):
        return span
    encoded = text.encode("utf-16-le", "surrogatepass")
    start = len(encoded[: 2 * span.start].decode("utf-16-le", "ignore"))
    end = len(text) - len(encoded[2 * span.end :].decode("utf-16-le", "ignore"))
    return _with_excess(span, length, start, end)


def on_clean(span: Span, text: str) -> Span:
    """The same characters in `one_line(text)`. An accent that joins its letter brings it along."""
    if span.start is None or span.end is None or (clean := one_line(text)) == text:
        return span
    start = len(clean) - len(normalize(text[span.start :].rstrip().replace("\r\n", " ")))
    end = min(len(normalize(text[: span.end].lstrip().replace("\r\n", " "))), len(clean))
    return _with_excess(span, len(text), min(max(start, 0), end), end)


def _with_excess(span: Span, length: int, start: int, end: int) -> Span:
    """What lay beyond the text's `length` stays beyond it, so that a wrong text can be told."""
    before, after = (max((at or 0) - length, 0) for at in (span.start, span.end))
    return span._replace(start=start + before, end=end + after)


def cleaned(ratings: Ratings) -> Ratings:
    """With clean texts, and the spans of each counting its code points."""
    if ratings.has("spans"):
        columns = (ratings.spans, ratings.text, ratings.source, ratings.offsets)
        cells, members = group(*(column.codes for column in columns))
        moved = list(map(_moved, *(column.take(members).tolist() for column in columns)))
        spans, offsets = (Labels.of([each[side] for each in moved]).take(cells) for side in (0, 1))
        ratings = replace(ratings, spans=spans, offsets=offsets)
    text, source, edited = (
        column.renamed(one_line) for column in (ratings.text, ratings.source, ratings.edited)
    )
    return replace(ratings, text=text, source=source, edited=edited)


def _moved(cell: str, text: str, source: str, offsets: str) -> tuple[str, str]:
    if not (spans := load_spans(cell)):
        return cell and "[]", ""
    if all(span.is_omission for span in spans):
        offsets = ""
    elif offsets == UTF16 and text:
        spans, offsets = [from_utf16(s, source if s.in_source else text) for s in spans], ""
    return dump_spans(on_clean(s, source if s.in_source else text) for s in spans), offsets


def with_texts(
    ratings: Ratings, text_of: Callable[[str, str], str], source_of: Callable[[str], str]
) -> Ratings:
    """With the texts that its files left out, and their spans placed on those.

    `text_of(system, segment)` is the translation as the annotators' tool was given it, and
    `source_of(segment)` its source. Either is empty where it is unknown, as a control's always is.
    """
    texts = [
        text or (text_of(system, segment) if counts else "")
        for text, system, segment, counts in zip(
            ratings.text.tolist(),
            ratings.system.tolist(),
            ratings.segment.tolist(),
            ratings.counted.tolist(),
            strict=True,
        )
    ]
    given = zip(ratings.source.tolist(), ratings.segment.tolist(), strict=True)
    sources = [source or source_of(segment) for source, segment in given]
    return cleaned(replace(ratings, text=Labels.of(texts), source=Labels.of(sources)))

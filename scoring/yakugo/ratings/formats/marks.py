"""A span as Appraise and Pearmut write it: its first and last UTF-16 unit."""

from typing import Any

from yakugo.formats.files import one_line
from yakugo.ratings.spans import Span

MISSING = "missing"
NO_SPAN = (AttributeError, KeyError, OverflowError, TypeError, ValueError)
_UNDECIDED = "undecided"


def span_of(mark: dict[str, Any]) -> Span:
    """Still in UTF-16 units. What is no span raises one of `NO_SPAN`."""
    category = mark.get("category") or mark.get("error_type") or ""
    span = Span(
        None,
        None,
        one_line(mark.get("severity") or _UNDECIDED).lower(),
        one_line("/".join(category) if isinstance(category, list) else category),
    )
    ends = mark["start_i"], mark["end_i"]
    if MISSING in ends or None in ends:
        return span
    first, last = max(int(ends[0]), 0), max(int(ends[1]), -1)
    # An empty span ends just before it starts. Any other may have been dragged backwards.
    start, end = (first, last + 1) if first <= last + 1 else (last, first + 1)
    return Span.from_json(span._replace(start=start, end=end).to_json())


def mark_of(span: Span, missing: int | str) -> dict[str, Any]:
    """Neither tool marks the source, so such a span is an omission. Those stand at `missing`."""
    if span.start is None or span.end is None or span.in_source:
        return {"start_i": missing, "end_i": missing, "severity": span.severity}
    return {"start_i": span.start, "end_i": span.end - 1, "severity": span.severity}

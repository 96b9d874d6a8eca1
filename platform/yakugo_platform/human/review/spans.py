"""An annotator's spans, laid on the text that they rated."""

from itertools import pairwise
from typing import Any

from yakugo.ratings.spans import MAJOR, MINOR, Span
from yakugo_platform.annotation.categories import category_title
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.stored import Stored

Piece = tuple[str, str | None]
"""Some text, and the worst `tone` that marks it."""

_TONES = (MAJOR, MINOR, "other")


def marks_of(evaluation: Evaluation, system: str) -> dict[str, list[Stored]]:
    stored = evaluation.sentence_scores.filter(system=system).values_list("marks", flat=True)
    return stored.first() or {}


def shown(answer: Stored) -> dict[str, Any]:
    """For `human/marks.html`."""
    spans = sorted(map(Span.from_json, answer["spans"]), key=lambda s: (s.is_omission, s.start))
    in_source = [span for span in spans if span.in_source]
    return answer | {
        "pieces": pieces(answer["text"], [span for span in spans if not span.in_source]),
        "source_pieces": in_source and pieces(answer["source"], in_source),
        "errors": [
            (span, tone(span), category_title(span.category), _marked(span, answer))
            for span in spans
        ],
    }


def _marked(span: Span, answer: Stored) -> str:
    text = answer["source" if span.in_source else "text"]
    return "" if span.is_omission else text[span.start : span.end]


def tone(span: Span) -> str:
    return span.counts_as if span.counts_as in _TONES else _TONES[-1]


def pieces(text: str, spans: list[Span]) -> list[Piece]:
    """Cut wherever a span starts or ends, since spans may overlap."""
    ends = {min(at, len(text)) for s in spans for at in (s.start, s.end) if at is not None}
    found = []
    for start, end in pairwise(sorted({0, len(text), *ends})):
        over = [tone(s) for s in spans if s._replace(in_source=False).overlap(start, end)]
        found.append((text[start:end], min(over, key=_TONES.index, default=None)))
    return found

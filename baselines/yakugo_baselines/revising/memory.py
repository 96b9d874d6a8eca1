"""Corrections that are remembered, and when one is offered again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from yakugo.termlists.pairs import overlap
from yakugo.terms.words import Span
from yakugo_baselines.constraints import Phrase, is_inside

if TYPE_CHECKING:
    from yakugo_baselines.revising.draft import Draft


@dataclass(frozen=True)
class Correction:
    source: str
    target: str
    replaced: str = ""
    """What the model had written for the source phrase."""


@dataclass(frozen=True)
class Offer:
    correction: Correction
    span: Span | None
    """Where the draft makes the same mistake, if it does."""


def offers(
    corrections: Sequence[Correction], source: str, draft: "Draft", source_language: str
) -> list[Offer]:
    """Those whose source phrase has come again, and whose target the draft lacks.

    `corrections` are oldest first. The latest for a phrase wins, and a phrase gives way to a longer
    one around it. Nothing is offered that the user has crossed out, or in place of what they fixed.
    """
    latest = {one.source.lower(): one for one in corrections if one.source and one.target}
    places = {
        one: spans
        for one in latest.values()
        if (spans := Phrase(one.source, source_language, any_case=True).spans(source))
    }
    found, bans = [], [Phrase(text, draft.language, any_case=True) for text in draft.banned]
    for one, spans in sorted(places.items(), key=lambda place: place[1]):
        others = [span for other in places if other is not one for span in places[other]]
        if (
            all(is_inside(span, others) for span in spans)
            or one.target in draft.wanted
            or _has(draft, one.target)
            or any(ban.find(one.target) for ban in bans)
        ):
            continue
        wrong = Phrase(one.replaced, draft.language, True).spans(draft.text) if one.replaced else []
        free = (span for span in wrong if not any(overlap(span, kept) for kept in draft.fixed))
        found.append(Offer(one, next(free, None)))
    return found


def _has(draft: "Draft", phrase: str) -> bool:
    """A sentence's opening capital makes no difference, but any other case does."""
    opens = Phrase(phrase, draft.language, any_case=True).find(draft.text) == (0, len(phrase))
    is_same = opens and draft.text[1:].startswith(phrase[1:])
    return is_same or bool(Phrase(phrase, draft.language).find(draft.text))

"""One sentence's translation, with all that the user has fixed in it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from yakugo.languages import is_unspaced
from yakugo.messages import InputError
from yakugo.termlists.pairs import overlap
from yakugo.terms.words import Span
from yakugo_baselines.constraints import Constraints, Phrase, in_order, one_line
from yakugo_baselines.revising.memory import Offer
from yakugo_baselines.revising.spans import (
    or_neighbours,
    relocated,
    set_apart,
    shared,
    whole_words,
    with_space,
)
from yakugo_baselines.revising.versions import differences, words


@dataclass(frozen=True)
class Draft:
    """Each action gives a new draft, whose text shows it already. To undo, keep the old one."""

    language: str
    text: str = ""
    picks: tuple[Span, ...] = ()
    """From the left, and none overlapping another."""
    typed: int = 0
    """How many characters from the left are kept."""
    banned: tuple[str, ...] = ()
    wanted: tuple[str, ...] = ()
    """Phrases for the next revision to place. They then become picks."""

    @property
    def constraints(self) -> Constraints:
        prefix = self.text[: self.typed]
        picks = [self.text[start:end] for start, end in self.picks if end >= self.typed]
        if picks:  # The same words in the prefix must not stand in for the first pick.
            places = in_order([Phrase(picks[0], self.language)] * len(prefix), prefix)
            picks[:0] = [picks[0] for _, end in places if end < self.typed]
        return Constraints(prefix, picks, self.banned, self.text if self.text != prefix else "")

    @property
    def fixed(self) -> list[Span]:
        return [(0, self.typed), *self.picks]

    def words_at(self, start: int, end: int) -> Span:
        """What a selection stands for: whole words, without spaces around them."""
        self._check(start, end)
        return whole_words(self.text, (start, end), self.language)

    def replace(self, start: int, end: int, phrase: str) -> "Draft":
        """Write a phrase and pick it, as one with any pick that it touches or overlaps.

        If it is empty, the words on both sides are picked, so that nothing comes between them.
        """
        self._check(start, end)
        if phrase := one_line(phrase):
            (start, end), phrase = set_apart(phrase, self.text, (start, end), self.language)
        elif start == end:
            return self
        else:
            start, end = with_space(self.text, (start, end))
        draft = self._rewritten((start, end), phrase)
        new = or_neighbours(draft.text, (start, start + len(phrase)), self.language)
        return draft._joining([new])

    def pin(self, start: int, end: int) -> "Draft":
        self._check(start, end)
        return self._joining([(start, end)])

    def unpin(self, start: int, end: int) -> "Draft":
        """Free these words. The rest of a pick stays, and typed text after them becomes a pick."""
        start, end = self.words_at(start, end)
        if start == end:
            return self
        kept = [*self.picks, (end, self.typed)]
        parts = (part for a, b in kept for part in ((a, min(b, start)), (max(a, end), b)))
        return replace(self, typed=min(self.typed, start), picks=())._picking(parts)

    def cross_out(self, start: int, end: int) -> "Draft":
        """Take these words out, even from a pick, and ban them."""
        start, end = self.words_at(start, end)
        if start == end:
            return self
        freed = self.unpin(start, end).ban(self.text[start:end])
        return freed._rewritten(with_space(self.text, (start, end)), "")._picking([])

    def ban(self, phrase: str) -> "Draft":
        phrase = one_line(phrase).strip()
        return replace(self, banned=(*self.allow(phrase).banned, phrase)) if phrase else self

    def allow(self, phrase: str) -> "Draft":
        key = one_line(phrase).strip().lower()
        return replace(self, banned=tuple(text for text in self.banned if text.lower() != key))

    def type(self, prefix: str) -> "Draft":
        """Keep this from the left. It takes in the picks that it writes out; the rest follow it."""
        text, prefix = self.text, one_line(prefix).lstrip()
        same = shared(prefix, text)
        if same == len(prefix):
            return replace(self, typed=same, picks=tuple(p for p in self.picks if p[1] > same))
        same = next((a for a, b in words(text, self.language) if a < same < b), same)
        later = [
            whole_words(text, (max(a, same), b), self.language) for a, b in self.picks if b > same
        ]
        written = in_order([Phrase(text[a:b], self.language) for a, b in later], prefix, same)
        later = later[len(written) :]
        gap = " " * bool(later and not is_unspaced(self.language) and prefix[-1] != " ")
        rest = later[0][0] if later else len(text)
        shift = len(prefix + gap) - rest
        draft = replace(self, text=prefix + gap + text[rest:], picks=(), typed=len(prefix))
        return draft._picking((a + shift, b + shift) for a, b in later)

    def edit(self, text: str) -> "Draft":
        """Take a text that was changed by hand. Each change is picked, so that none is lost."""
        text, draft = one_line(text).strip(), self
        spans = list(differences(self.text, text, self.language))
        for old, new in reversed(spans):
            draft = draft._rewritten(old, text[slice(*new)])
        return draft._joining(or_neighbours(text, new, self.language) for _, new in spans)

    def accept(self, offer: Offer) -> "Draft":
        if offer.span:
            return self.replace(*offer.span, offer.correction.target)
        wanted = filter(None, [*self.wanted, one_line(offer.correction.target).strip()])
        return replace(self, wanted=tuple(dict.fromkeys(wanted)))

    def revised(self, text: str) -> "Draft":
        """The same choices, in a text that the search wrote for them."""
        staying = [pick for pick in self.picks if pick[1] < self.typed]
        moving = list(self.picks[len(staying) :])
        moved = relocated(self.text, moving, text, self.typed, self.language)
        placed = {one: Phrase(one, self.language, any_case=True).find(text) for one in self.wanted}
        wanted = tuple(one for one, span in placed.items() if not span)
        draft = replace(self, text=text, picks=(), wanted=wanted)
        return draft._picking([*staying, *moved, *filter(None, placed.values())])

    def to_json(self) -> dict[str, Any]:
        lists = {"banned": list(self.banned), "wanted": list(self.wanted)}
        return asdict(self) | lists | {"picks": list(map(list, self.picks))}

    @staticmethod
    def from_json(stored: Any) -> "Draft":
        match stored:
            case {
                "language": str(language),
                "text": str(text),
                "picks": [*picks],
                "typed": int(typed),
                "banned": [*banned],
                "wanted": [*wanted],
            } if all(isinstance(pick, list | tuple) and len(pick) == 2 for pick in picks) and all(
                isinstance(one, str) and one == one_line(one).strip() != ""
                for one in (*banned, *wanted)
            ):
                draft = Draft(language, text, (), typed, tuple(banned), tuple(wanted))
                for start, end in [(0, typed), *picks]:
                    draft._check(start, end)
                return draft._picking(picks)
        raise InputError("This is not a draft of a translation. Load the page again.")

    def _check(self, start: int, end: int) -> None:
        if not (type(start) is type(end) is int and 0 <= start <= end <= len(self.text)):
            raise InputError("That place is not in the text. Load the page again.")

    def _rewritten(self, span: Span, phrase: str) -> "Draft":
        """What is fixed moves with the text, and takes in the phrase if it overlaps the span."""
        start, end = span
        stop, shift = start + len(phrase), len(phrase) - (end - start)

        def moved(first: int, last: int) -> Span:
            if overlap((first, last), span):
                return min(first, start), max(last + shift, stop)
            return (first, last) if last <= start else (first + shift, last + shift)

        text = self.text[:start] + phrase + self.text[end:]
        typed = max(self.typed + shift, stop) if start < self.typed else self.typed
        return replace(self, text=text, typed=typed, picks=tuple(moved(*p) for p in self.picks))

    def _joining(self, spans: Iterable[Span]) -> "Draft":
        """Pick these. What the user puts right beside a pick is to stay beside it."""
        joined = []
        for span in spans:
            start, end = whole_words(self.text, span, self.language)
            touching = [
                (a, b) for a, b in self.picks if not (self.text[b:start] + self.text[end:a]).strip()
            ]
            if start < end:
                joined += [(min(a, start), max(b, end)) for a, b in [(start, end), *touching]]
        return self._picking(joined)

    def _picking(self, spans: Iterable[Span]) -> "Draft":
        """With these picked too, in a clean text. Picks that overlap merge."""

        def clean(end: int) -> str:
            return one_line(self.text[:end]).lstrip()

        text, picks = clean(len(self.text)), list[Span]()
        places = ((len(clean(start)), len(clean(end))) for start, end in (*self.picks, *spans))
        for start, end in sorted(whole_words(text, span, self.language) for span in places):
            if picks and start < picks[-1][1]:
                picks[-1] = picks[-1][0], max(picks[-1][1], end)
            elif start < end:
                picks.append((start, end))
        return replace(self, text=text, typed=len(clean(self.typed)), picks=tuple(picks))

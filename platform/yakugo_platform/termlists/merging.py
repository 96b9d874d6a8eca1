"""A draft's lists, merged with the corrections that were made to the track by hand."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from yakugo.formats.test_sets import first_reference
from yakugo.terms import renderings
from yakugo_platform.organising.sentences import term_rows
from yakugo_platform.tasks.models import Texts
from yakugo_platform.termlists.models import Draft
from yakugo_platform.termlists.outcome import Outcome, Row


@dataclass
class Merge:
    """What publishing would do."""

    lists: dict[int, list[Row]] = field(default_factory=dict)
    """By index, for each sentence whose text is still the draft's."""
    lacking: dict[int, list[Row]] = field(default_factory=dict)
    """The track's other terms, which the draft lacks."""
    changed: list[int] = field(default_factory=list)
    """The numbers of the other sentences. They keep their terms."""
    added: int = 0
    """Terms that were added by hand. They stay."""

    @property
    def replaced(self) -> int:
        return sum(map(len, self.lacking.values()))

    @property
    def digest(self) -> str:
        """For a page to say what it showed."""
        return hashlib.sha256(ascii((self.lists, self.lacking)).encode()).hexdigest()


def merge(outcome: Outcome, texts: Texts) -> Merge | None:
    """None if the track's data was replaced, so that no sentence of the draft fits."""
    draft, merged = outcome.draft, Merge()
    for index, drafted in enumerate(outcome.lists):
        if not fits(draft, texts, index):
            merged.changed.append(index + 1)
            continue
        present = term_rows(draft.test_set.track, texts, index)
        drafted = _with_alternatives(drafted, present)
        by_hand = _corrected(draft, index, present)
        added = [row for row in present if row[1] in by_hand]
        rows = merged.lists[index] = [row for row in drafted if row[1] not in by_hand] + added
        merged.lacking[index] = [row for row in present if row[1] not in _terms(rows)]
        merged.added += len(added)
    return merged if merged.lists else None


def _with_alternatives(drafted: Sequence[Row], present: Sequence[Row]) -> list[Row]:
    """A draft has the reference's rendering alone, which must not cost a term its others."""
    listed = (term for _, term in present if len(renderings(term)) > 1)
    whole = {each: term for term in listed for each in renderings(term)}
    return [(source, whole.get(term, term)) for source, term in drafted]


def fits(draft: Draft, texts: Texts, index: int) -> bool:
    is_as_long = len(draft.sentences) == len(texts.sources)
    return is_as_long and draft.sentences[index] == drafted_sentence(texts, index)


def drafted_sentence(texts: Texts, index: int) -> list[str]:
    return [texts.sources[index], first_reference(lines[index] for lines in texts.references)]


def remember(
    draft: Draft, index: int, old: Sequence[Row], new: Sequence[Row], chosen: Sequence[Row]
) -> None:
    """Note that a sentence's terms go from `old` to `new`, with those `chosen` by hand."""
    if corrected := _corrected(draft, index, old) | _terms(chosen):
        draft.corrected[str(index)] = sorted(corrected)
    draft.base[index] = list(new)


def _corrected(draft: Draft, index: int, present: Sequence[Row]) -> set[str]:
    """The terms that somebody has added, removed or paired anew. The draft has no say in them."""
    base = [(source, term) for source, term in draft.base[index]]
    added = _terms([row for row in present if row not in base])
    return {*draft.corrected.get(str(index), ()), *added, *_terms(base) - _terms(present)}


def _terms(rows: Sequence[Row]) -> set[str]:
    return {term for _, term in rows}

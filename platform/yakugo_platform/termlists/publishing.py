"""Changing a track's term lists: by publishing a draft, or by adding one term."""

from dataclasses import dataclass

from django.utils import timezone

from yakugo.formats.files import one_line
from yakugo.formats.term_files import TermPair, Terms
from yakugo.limits import check_terms
from yakugo.messages import InputError, Message
from yakugo.termlists.lists import shuffled
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.sentences import term_rows
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import TestSet, Texts, Track
from yakugo_platform.termlists.drafting import log, refresh, require_ended
from yakugo_platform.termlists.models import Draft
from yakugo_platform.termlists.outcome import Outcome, Row


@dataclass
class Merge:
    """A draft's lists, with the corrections that were made to the track meanwhile."""

    lists: list[list[Row]]
    changed: list[int]
    """The numbers of the sentences whose text is no longer the draft's. They keep their terms."""
    added: int = 0
    """Terms that the track gained meanwhile. They stay."""
    replaced: int = 0
    """The track's other terms that the draft lacks."""


def merge(outcome: Outcome, texts: Texts, keeps_present: bool = False) -> Merge | None:
    """None if the track's data was replaced, so that no sentence of the draft fits."""
    draft, track = outcome.draft, outcome.draft.test_set.track
    if len(draft.sentences) != len(texts.sources):
        return None
    merged = Merge([], [])
    for index, drafted in enumerate(outcome.lists):
        present = term_rows(track, texts, index)
        if [texts.sources[index], texts.references[0][index]] != draft.sentences[index]:
            merged.changed.append(index + 1)
            merged.lists.append(present)
            continue
        base = [tuple(row) for row in draft.base[index]]
        added = [row for row in present if row not in base]
        removed = {term for _, term in base} - {term for _, term in present}
        corrected = removed | {term for _, term in added}
        rows = [row for row in drafted if row[1] not in corrected] + added
        lacking = [row for row in present if row[1] not in {term for _, term in rows}]
        merged.lists.append(rows + lacking if keeps_present else rows)
        merged.added += len(added)
        merged.replaced += len(lacking)
    return merged if len(merged.changed) < len(merged.lists) else None


def as_terms(track: Track, lists: list[list[Row]]) -> Terms:
    """The lists in both forms, shuffled."""
    languages = track.languages
    pairs: list[list[TermPair]] = shuffled(
        [[dict(zip(languages, row, strict=True)) for row in rows] for rows in lists]
    )
    return Terms([[pair[languages[1]] for pair in sentence] for sentence in pairs], pairs)


@organiser_action
def publish(viewer: Viewer, draft: Draft, keeps_present: bool = False) -> None:
    refresh(draft)
    texts = Texts.objects.get(pk=draft.test_set_id)
    require_ended(draft.editing)
    require_ended(draft.checking)
    outcome, test_set = Outcome(draft), draft.test_set
    if not (merged := merge(outcome, texts, keeps_present)):
        raise InputError("The track's sentences were replaced. Discard the draft, and start again.")
    if not outcome.kept:
        raise InputError("The draft has no term pairs.")
    texts.terms, texts.term_pairs = as_terms(test_set.track, merged.lists)
    _store(viewer, test_set, texts)
    changed = set(merged.changed)
    draft.base = [[] if n in changed else rows for n, rows in enumerate(outcome.lists, 1)]
    draft.published_at = timezone.now()
    draft.save(update_fields=["base", "published_at"])
    log(viewer, Message("Published the term lists of {track}.", track=str(test_set)))


@organiser_action
def add_term(viewer: Viewer, test_set: TestSet, index: int, source: str, target: str) -> None:
    texts, track = Texts.objects.get(pk=test_set.pk), test_set.track
    source, target = one_line(source), one_line(target)
    if index >= len(texts.sources):
        raise InputError("The data was replaced meanwhile. Open the sentence again.")
    if not (source and source in texts.sources[index]):
        raise InputError("“{term}” is not in the source, letter for letter.", term=source)
    if not (target and any(target in lines[index] for lines in texts.references)):
        raise InputError("“{term}” is not in the reference, letter for letter.", term=target)
    if target in texts.terms[index]:
        raise InputError("“{term}” is in this sentence's list already.", term=target)
    if not any(texts.terms):
        texts.term_pairs = [[] for _ in texts.terms]
    rows = [*term_rows(track, texts, index), (source, target)]
    # A pair's place in the shuffle depends on its sentence's index.
    lists, pairs = as_terms(track, [[]] * index + [rows])
    texts.terms[index] = lists[index]
    if texts.term_pairs and pairs:
        texts.term_pairs[index] = pairs[index]
    _store(viewer, test_set, texts)
    message = Message(
        "Added the term “{term}” to sentence {number} of {track}.",
        term=target,
        number=index + 1,
        track=str(test_set),
    )
    log(viewer, message)


def _store(viewer: Viewer, test_set: TestSet, texts: Texts) -> None:
    check_terms(texts.terms)
    set_texts(test_set.track, test_set.phase, texts, viewer.account)

"""Changing a track's term lists: by publishing a draft, or by adding one term."""

from collections.abc import Iterable

from django.utils import timezone

from yakugo.formats.contents import TermPair
from yakugo.formats.files import one_line
from yakugo.formats.term_files import Terms
from yakugo.limits import check_terms
from yakugo.messages import InputError, Message
from yakugo.termlists.lists import shuffled
from yakugo.terms import LEMMA, renderings
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.sentences import term_rows, typed_term
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.changes import Changes
from yakugo_platform.tasks.models import TestSet, Texts, Track
from yakugo_platform.termlists.drafting import log, refresh, require_ended, require_lists
from yakugo_platform.termlists.merging import Merge, fits, merge, remember
from yakugo_platform.termlists.models import Draft
from yakugo_platform.termlists.outcome import Outcome, Row


def as_terms(track: Track, lists: list[list[Row]]) -> Terms:
    """The lists in both forms, shuffled."""
    languages = track.languages
    pairs: list[list[TermPair]] = shuffled(
        [[dict(zip(languages, row, strict=True)) for row in rows] for rows in lists]
    )
    return Terms([[pair[languages[1]] for pair in sentence] for sentence in pairs], pairs)


def check_publishing(outcome: Outcome, merged: Merge | None) -> Merge:
    if not merged:
        raise InputError("The track's sentences were replaced. Discard the draft, and start again.")
    require_ended(outcome.draft.editing)
    require_ended(outcome.draft.checking)
    if not outcome.kept:
        raise InputError("The draft has no term pairs.")
    return merged


@organiser_action
def publish(
    viewer: Viewer, draft: Draft, keeps_present: bool = False, seen: str | None = None
) -> None:
    """`seen` is the digest of the merge that the publisher was shown."""
    refresh(draft)
    texts, outcome = Texts.objects.get(pk=draft.test_set_id), Outcome(draft)
    require_lists(texts)
    merged, test_set = check_publishing(outcome, merge(outcome, texts)), draft.test_set
    if seen not in (None, merged.digest):
        raise InputError(
            "Nothing was published, because the draft or the track's terms changed after you "
            "opened the page. Read the draft again, and then publish it."
        )
    old = [term_rows(test_set.track, texts, index) for index in range(len(texts.terms))]
    new = list(old)
    for index, rows in merged.lists.items():
        kept = merged.lacking[index] if keeps_present else []
        new[index] = rows + kept
        remember(draft, index, old[index], new[index], kept)
    texts.terms, texts.term_pairs = as_terms(test_set.track, new)
    _store(viewer, test_set, texts)
    draft.published_at = timezone.now()
    draft.save(update_fields=["base", "corrected", "published_at"])
    message = Message("Published the term lists of {track}.", track=str(test_set))
    log(viewer, message, _changes(enumerate(zip(old, new, strict=True))))


@organiser_action
def add_term(viewer: Viewer, test_set: TestSet, index: int, source: str, target: str) -> None:
    texts, track = Texts.objects.get(pk=test_set.pk), test_set.track
    source, target = one_line(source), typed_term(target)
    require_lists(texts)
    if index >= len(texts.sources):
        raise InputError("The data was replaced meanwhile. Open the sentence again.")
    if not (source and source in texts.sources[index]):
        raise InputError("“{term}” is not in the source, letter for letter.", term=source)
    if not (target and any(_has(track, lines[index], target) for lines in texts.references)):
        raise InputError("“{term}” is not in the reference, letter for letter.", term=target)
    if target in texts.terms[index]:
        raise InputError("“{term}” is in this sentence's list already.", term=target)
    if not any(texts.terms):
        texts.term_pairs = [[] for _ in texts.terms]
    old = term_rows(track, texts, index)
    # Lists that have no source terms do not store this one's either.
    rows = [*old, (source if texts.term_pairs else "", target)]
    # A pair's place in the shuffle depends on its sentence's index.
    lists, pairs = as_terms(track, [[]] * index + [rows])
    texts.terms[index] = lists[index]
    if texts.term_pairs and pairs:
        texts.term_pairs[index] = pairs[index]
    _store(viewer, test_set, texts)
    if (draft := Draft.objects.filter(test_set=test_set).first()) and fits(draft, texts, index):
        remember(draft, index, old, rows, rows[-1:])
        draft.save(update_fields=["base", "corrected"])
    message = Message(
        "Added the term “{term}” to sentence {number} of {track}.",
        term=target,
        number=index + 1,
        track=str(test_set),
    )
    log(viewer, message, _changes([(index, (old, rows))]))


def _has(track: Track, reference: str, term: str) -> bool:
    """Where lemmas are matched, a term is best listed in its dictionary form."""
    is_written = any(each in reference for each in renderings(term))
    return is_written or (track.match == LEMMA and track.rule.meets(term, reference))


def _changes(lists: Iterable[tuple[int, tuple[list[Row], list[Row]]]]) -> Changes:
    """The old and new terms of each sentence where they differ, as one text for the log."""
    differing = [(index, sides) for index, sides in lists if set(sides[0]) != set(sides[1])]
    old, new = (
        "\n".join(f"{index + 1}: {_listed(sides[side])}" for index, sides in differing)
        for side in (0, 1)
    )
    return {"terms": (old, new)} if differing else {}


def _listed(rows: list[Row]) -> str:
    return "; ".join(" → ".join(filter(None, row)) for row in sorted(rows))


def _store(viewer: Viewer, test_set: TestSet, texts: Texts) -> None:
    check_terms(texts.terms)
    set_texts(test_set.track, test_set.phase, texts, viewer.account)

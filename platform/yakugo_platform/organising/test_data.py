"""The one writer of test data. Each score that it touches is dropped, and computed again."""

from collections.abc import Collection
from typing import Any

from yakugo.formats.contents import PROPER
from yakugo.formats.given_terms import Given
from yakugo.formats.glossaries import applying
from yakugo.formats.test_sets import PARTS
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError, Message
from yakugo_platform.access import acting_on
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.shared_data import overlaps, refuse_giving_away, refuse_overlaps
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track


def parts_of(sentences: Sentences | Texts) -> dict[str, Any]:
    return {name: getattr(sentences, name) for name in PARTS}


def fitted(track: Track, sentences: Sentences | Texts) -> Sentences:
    """With what follows from the track: the glossary's entries that apply, and what teams get."""
    parts = parts_of(sentences)
    if sentences.glossary:
        parts["terms"], parts["term_pairs"] = applying(
            sentences.glossary,
            sentences.sources,
            sentences.references,
            track.source_language,
            track.rule,
        )
    if track.condition == PROPER:
        parts["given"] = None
    elif not (track.gives_other_terms and sentences.given):
        parts["given"] = Given(terms=[[] for _ in parts["terms"]], term_pairs=None, glossary=None)
    return Sentences(**parts)


def refit(test_set: TestSet) -> None:
    """After a change of the track's settings, in the same transaction."""
    stored = Texts.objects.filter(test_set=test_set)
    stored.update(**parts_of(fitted(test_set.track, stored.get())))
    score_again(test_set)


def set_texts(
    track: Track,
    phase: Phase,
    sentences: Sentences | Texts,
    actor: User | None,
    *,
    shared_with: Collection[str] = (),
) -> TestSet:
    """Give a track its data for a phase, or correct the data that it has.

    `shared_with` are the slugs of the other phases for which the organiser named this data too.
    """
    with acting_on(track.task, actor):
        if sentences.sources is None or not sentences.references:
            raise InputError("The track {track} needs sources and a reference.", track=track.slug)
        track.refresh_from_db(fields=["case_sensitive", "whole_words", "match", "condition"])
        phase.refresh_from_db(fields=["gives_references"])
        parts, length = parts_of(fitted(track, sentences)), len(sentences.sources)
        test_sets = TestSet.objects.order_by().select_for_update(no_key=True)
        test_set, _ = test_sets.get_or_create(track=track, phase=phase, defaults={"length": length})
        stored = Texts.objects.filter(test_set=test_set).first()
        if stored and parts_of(stored) == parts:
            return test_set
        found = overlaps(track, phase, sentences, stored)
        refuse_overlaps(each for each in found if each.other.phase.slug not in shared_with)
        if length != test_set.length:
            _allow_length(test_set, length)
        Texts(test_set=test_set, revised_by=actor, **parts).save()
        test_set.length = length
        score_again(test_set)
        refuse_giving_away(track.task, test_set)
        message = Message("Set the data of {track} in {phase}.", track=track.slug, phase=phase.slug)
        record(track.task, actor, message)
        return test_set


def _allow_length(test_set: TestSet, length: int) -> None:
    """Baselines run again, but no team's entry would fit."""
    if test_set.submissions.filter(baseline__isnull=True).exists():
        raise InputError(
            "The new data has {found} sentences, but the submissions in this phase have"
            " {expected}. Put data of another length in a new phase.",
            found=length,
            expected=test_set.length,
        )

"""The one writer of test data. Each score that it touches is dropped, and computed again."""

from yakugo.formats.test_sets import PARTS
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError, Message
from yakugo_platform.access import acting_on
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track

TEXT_FIELDS = PARTS


def set_texts(
    track: Track, phase: Phase, sentences: Sentences | Texts, actor: User | None
) -> TestSet:
    """Give a track its data for a phase, or correct the data that it has."""
    with acting_on(track.task, actor):
        fields = {name: getattr(sentences, name) for name in TEXT_FIELDS}
        if fields["sources"] is None:
            raise InputError("The track {track} needs a file of sources.", track=track.slug)
        length = len(fields["sources"])
        test_sets = TestSet.objects.order_by().select_for_update(no_key=True)
        test_set, _ = test_sets.get_or_create(track=track, phase=phase, defaults={"length": length})
        if Texts.objects.filter(test_set=test_set).values(*TEXT_FIELDS).first() == fields:
            return test_set
        if length != test_set.length and test_set.submissions.exists():
            raise InputError(
                "The new data has {found} sentences, but the submissions in this phase have"
                " {expected}. Put data of another length in a new phase.",
                found=length,
                expected=test_set.length,
            )
        Texts(test_set=test_set, revised_by=actor, **fields).save()
        test_set.length = length
        score_again(test_set)
        message = Message("Set the data of {track} in {phase}.", track=track.slug, phase=phase.slug)
        record(track.task, actor, message)
        return test_set

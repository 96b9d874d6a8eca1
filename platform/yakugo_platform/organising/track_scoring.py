"""Changing how a track is scored."""

from yakugo.messages import Message
from yakugo_platform.access import acting_on
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import Track

SCORING_FIELDS = ("tokenize", "case_sensitive", "whole_words", "reports_ter")


def set_scoring(track: Track, actor: User | None, **settings: object) -> None:
    """Change any of a track's `SCORING_FIELDS`."""
    with acting_on(track.task, actor):
        track.refresh_from_db(fields=SCORING_FIELDS)
        if changes := update(track, **settings):
            for test_set in track.test_sets.all():
                score_again(test_set)
            message = Message("Changed how {track} is scored.", track=track.slug)
            record(track.task, actor, message, changes)

"""Changing how a track is scored."""

from typing import Any

from yakugo.messages import Message
from yakugo.metrics.catalog import in_order
from yakugo.metrics.definitions.ter import Ter
from yakugo.metrics.tokenizers import default_tokenizer
from yakugo_platform.access import Viewer, acting_on, organiser_action
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.setting_up import add_track, check_track
from yakugo_platform.organising.test_data import refit
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import Track
from yakugo_platform.tasks.outside import complete_records

_STORED_FIELDS = (
    *("tokenize", "case_sensitive", "whole_words", "match", "condition"),
    *("metrics", "official_metric"),
)
SCORING_FIELDS = (*_STORED_FIELDS, "reports_ter")


def set_scoring(
    track: Track, actor: User | None, reports_ter: bool | None = None, **settings: Any
) -> bool:
    """Change any of `SCORING_FIELDS`. `reports_ter` adds TER to the metrics, or takes it out.

    `outside` holds the records of the metrics whose scores are uploaded, among the others.
    """
    with acting_on(track.task, actor):
        track.refresh_from_db(fields=[*_STORED_FIELDS, "outside"])
        metrics = set(settings.get("metrics", track.metrics))
        if reports_ter is not None:
            metrics = metrics | {Ter.key} if reports_ter else metrics - {Ter.key}
        metrics.add(settings.get("official_metric", track.official_metric))
        if changes := update(track, **settings | {"metrics": in_order(metrics)}):
            check_track(track)
            complete_records(track)
            track.save(update_fields=["outside"])
            for test_set in track.test_sets.all():
                refit(test_set)
            message = Message("Changed how {track} is scored.", track=track.slug)
            record(track.task, actor, message, changes)
        return bool(changes)


@organiser_action
def add_scored_track(viewer: Viewer, **settings: Any) -> None:
    track = add_track(viewer, **settings)
    complete_records(track)
    track.save(update_fields=["outside"])


def better_tokenizer(track: Track) -> str | None:
    """The language's default, if the track's own splits only at spaces, which is too little."""
    default = default_tokenizer(track.target_language)
    return default if track.tokenizer == "13a" != default else None

"""Importing ratings, and changing how an evaluation is ranked."""

from collections.abc import Sequence
from typing import Any

from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, Message, naming
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.human.models import Evaluation, RatingsFile
from yakugo_platform.human.rankings import matching
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.human.rankings.sources import read_files
from yakugo_platform.refusals import clean_name
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet

MOST_SYSTEMS = 200
LONGEST_NAME = 250


def import_ratings(
    viewer: Viewer, test_set: TestSet, name: str, files: Sequence[File], **settings: Any
) -> Evaluation:
    """`settings` are fields of `Evaluation`, such as its method and encoding."""
    evaluation = Evaluation(test_set=test_set, name=clean_name(name), **settings)
    add_files(viewer, evaluation, files)
    return evaluation


def add_files(viewer: Viewer, evaluation: Evaluation, files: Sequence[File]) -> None:
    """The files are read first, and outside any transaction, so a refusal stores nothing."""
    viewer.require_organiser()
    _require_imported(evaluation)
    for file in files:
        with naming(file.name):
            check_file_size(len(file.data))
    is_new, test_set = evaluation.pk is None, evaluation.test_set
    added = [RatingsFile(evaluation=evaluation, name=f.name[:255], data=f.data) for f in files]
    earlier = [] if is_new else list(evaluation.files.all())
    ratings = read_files(test_set, earlier + added, evaluation.encoding)
    systems = ratings.system.take(ratings.counted).present()
    _check_names(systems, ratings.segment.names)
    with viewer.organising():
        if is_new:
            evaluation.first_line = matching.first_line(ratings.segment.present(), test_set.length)
            evaluation.save()
        _lock(evaluation)
        RatingsFile.objects.bulk_create(added)
        matches = matching.match_systems(test_set, systems, evaluation.matches)
        _rank_again(evaluation, matches=matches)
        message = Message(
            "Imported ratings into “{name}”: {files}.",
            name=evaluation.name,
            files=", ".join(file.name for file in added),
        )
        record(viewer.task, viewer.account, message)


def _check_names(systems: list[str], segments: list[str]) -> None:
    if len(systems) > MOST_SYSTEMS:
        raise InputError(
            "The ratings name {count} systems, and the site ranks up to {most}. Check that the"
            " columns are in the right order.",
            count=len(systems),
            most=MOST_SYSTEMS,
        )
    if max(map(len, systems + segments)) > LONGEST_NAME:
        raise InputError(
            "A system or segment has a name of over {most} characters. Give each a short name or"
            " a number.",
            most=LONGEST_NAME,
        )


@organiser_action
def change_settings(viewer: Viewer, evaluation: Evaluation, name: str, **settings: Any) -> None:
    entries = [match for match in settings.get("matches", {}).values() if isinstance(match, int)]
    if len(set(entries)) < len(entries):
        raise InputError("Two systems cannot be the same entry.")
    _lock(evaluation)
    _rank_again(evaluation, name=clean_name(name), **settings)
    message = Message("Changed the settings of the human ranking “{name}”.", name=evaluation.name)
    record(viewer.task, viewer.account, message)


@organiser_action
def delete_import(viewer: Viewer, evaluation: Evaluation) -> None:
    _require_imported(evaluation)
    _lock(evaluation)
    if evaluation.published_at:
        raise InputError("Unpublish the ranking before you delete its ratings.")
    evaluation.delete()
    message = Message("Deleted the imported ratings “{name}”.", name=evaluation.name)
    record(viewer.task, viewer.account, message)


def _require_imported(evaluation: Evaluation) -> None:
    if evaluation.campaign_id:
        raise InputError("These ratings belong to a campaign, rather than to an import.")


def _lock(evaluation: Evaluation) -> None:
    locked = Evaluation.objects.order_by().select_for_update(no_key=True)
    evaluation.refresh_from_db(fields=["revision", "matches", "published_at"], from_queryset=locked)


def _rank_again(evaluation: Evaluation, **fields: Any) -> None:
    fields["revision"] = evaluation.revision + 1
    for name, value in fields.items():
        setattr(evaluation, name, value)
    evaluation.save(update_fields=fields)
    rank_evaluation.enqueue(evaluation.pk)

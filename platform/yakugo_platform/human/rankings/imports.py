"""Importing ratings, and changing how an evaluation is ranked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, Message, naming
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.human.models import Evaluation, RatingsFile
from yakugo_platform.human.rankings import matching
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.human.rankings.rated_texts import rated_texts
from yakugo_platform.human.rankings.sources import read_files
from yakugo_platform.refusals import clean_name
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import TestSet

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings

MOST_SYSTEMS = 200
LONGEST_NAME = 250


def import_ratings(
    viewer: Viewer, test_set: TestSet, name: str, files: Sequence[File], **settings: Any
) -> Evaluation:
    """`settings` are fields of `Evaluation`. With no method, it is the usual one for the files."""
    evaluation = Evaluation(test_set=test_set, name=clean_name(name), **{"method": ""} | settings)
    add_files(viewer, evaluation, files)
    return evaluation


def add_files(viewer: Viewer, evaluation: Evaluation, files: Sequence[File]) -> None:
    """The files are read first, and outside any transaction, so a refusal stores nothing."""
    from yakugo.ratings.formats.mlqe_files import bundled
    from yakugo.ratings.ranking import usual_method

    viewer.require_organiser()
    _require_imported(evaluation)
    for file in files:
        with naming(file.name):
            check_file_size(len(file.data))
    is_new, files = evaluation.pk is None, bundled(files)
    added = [RatingsFile(evaluation=evaluation, name=f.name[:255], data=f.data) for f in files]
    earlier = [] if is_new else list(evaluation.files.all())
    ratings = _read(evaluation, earlier + added)
    with viewer.organising():
        if is_new:
            evaluation.method = evaluation.method or usual_method(ratings).value
            evaluation.save()
            rated_texts(evaluation)
        _lock_files(evaluation, earlier)
        RatingsFile.objects.bulk_create(added)
        _match_and_rank(evaluation, ratings)
        message = Message(
            "Imported ratings into “{name}”: {files}.",
            name=evaluation.name,
            files=", ".join(file.name for file in added),
        )
        record(viewer.task, viewer.account, message)


def remove_file(viewer: Viewer, evaluation: Evaluation, file_id: str) -> None:
    """Its rows stop counting, but for those that another file has too."""
    viewer.require_organiser()
    files = list(evaluation.files.all())
    if not (removed := next((file for file in files if str(file.pk) == file_id), None)):
        raise InputError("That file has already been removed.")
    require_removable(files)
    ratings = _read(evaluation, [file for file in files if file != removed])
    with viewer.organising():
        _lock_files(evaluation, files)
        removed.delete()
        _match_and_rank(evaluation, ratings)
        message = Message(
            "Removed the file {file} from “{name}”.", file=removed.name, name=evaluation.name
        )
        record(viewer.task, viewer.account, message)


def require_removable(files: Sequence[RatingsFile]) -> None:
    if len(files) < 2:
        raise InputError("An import needs a file. Add another first, or delete the import.")


def _read(evaluation: Evaluation, files: list[RatingsFile]) -> "Ratings":
    ratings = read_files(evaluation.test_set, files, evaluation.encoding)
    _check_names(_systems(ratings), ratings.segment.names)
    return ratings


def _systems(ratings: "Ratings") -> list[str]:
    return ratings.system.take(ratings.counted).present()


def _match_and_rank(evaluation: Evaluation, ratings: "Ratings") -> None:
    systems = _systems(ratings)
    known = {name: match for name, match in evaluation.matches.items() if name in systems}
    update(evaluation, matches=matching.match_systems(evaluation.test_set, systems, known))
    _rank_again(evaluation)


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
    changes = dict(update(evaluation, name=clean_name(name), **settings))
    if not changes:
        return
    old, new = changes.pop("matches", ({}, {}))
    changes |= {f"matches.{s}": (old.get(s), new[s]) for s in new if old.get(s) != new[s]}
    _rank_again(evaluation)
    message = Message("Changed the settings of the human ranking “{name}”.", name=evaluation.name)
    record(viewer.task, viewer.account, message, changes)


def require_deletable(evaluation: Evaluation) -> None:
    _require_imported(evaluation)
    if evaluation.published_at:
        raise InputError("Unpublish the ranking before you delete its ratings.")


@organiser_action
def delete_import(viewer: Viewer, evaluation: Evaluation, shown: str | None = None) -> None:
    """`shown` is the revision on the page that asks."""
    _lock(evaluation)
    require_deletable(evaluation)
    if shown not in (None, str(evaluation.revision)):
        raise _changed_meanwhile()
    evaluation.delete()
    message = Message("Deleted the imported ratings “{name}”.", name=evaluation.name)
    record(viewer.task, viewer.account, message)


def _require_imported(evaluation: Evaluation) -> None:
    if evaluation.campaign_id:
        raise InputError("These ratings belong to a campaign, rather than to an import.")


def _lock(evaluation: Evaluation) -> None:
    locked = Evaluation.objects.order_by().select_for_update(no_key=True)
    evaluation.refresh_from_db(fields=["revision", "matches", "published_at"], from_queryset=locked)


def _lock_files(evaluation: Evaluation, read: list[RatingsFile]) -> None:
    _lock(evaluation)
    if list(evaluation.files.values_list("pk", flat=True)) != [file.pk for file in read]:
        raise _changed_meanwhile()


def _changed_meanwhile() -> InputError:
    return InputError(
        "Nothing was done, because somebody changed this import meanwhile. Look it over, and try"
        " again."
    )


def _rank_again(evaluation: Evaluation) -> None:
    update(evaluation, revision=evaluation.revision + 1)
    rank_evaluation.enqueue(evaluation.pk)

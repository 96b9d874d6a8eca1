"""Creating a task from its folder, or bringing it up to date. All of it happens, or none."""

from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from yakugo.formats.files import File
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError, Message, naming
from yakugo_platform.organising.task_file import DataTable, TaskFile, TrackTable, read_task_file
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import SCORING_FIELDS, set_scoring
from yakugo_platform.refusals import clean_name
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import record, require_unfrozen
from yakugo_platform.tasks.models import Phase, Task, TestSet, Texts, Track
from yakugo_platform.tasks.texts import exposed_references
from yakugo_platform.tasks.zones import zone_name
from yakugo_platform.teams.forming import create_team
from yakugo_platform.teams.models import Team


class Imported(NamedTuple):
    task: Task
    entries: list[Submission]
    warnings: list[str]


@transaction.atomic
def import_task(folder: Path, overwrite: bool = False) -> Imported:
    path = folder if folder.is_file() else folder / "task.toml"
    described = read_task_file(path)
    about = described.model_dump(exclude={"tracks", "phases"}, exclude_unset=True)
    task, _ = Task.objects.update_or_create(slug=described.slug, defaults=about)
    require_unfrozen(task)
    if not overwrite:
        _require_unedited(task)
    imported = Imported(task, [], [])
    phases = _phases(task, described)
    for table in described.tracks:
        track = _track(task, table)
        for phase, own_data in phases:
            data = own_data.get(track.slug, table)
            if data.reference or data.source:
                _load(imported, path.parent, data, track, phase)
        if not track.test_sets.exists():
            raise InputError("The track {track} names no reference.", track=track.slug)
    record(task, None, Message("Imported the task from its folder."))
    imported.warnings.extend(map(str, exposed_references(task)))
    return imported


def _require_unedited(task: Task) -> None:
    if Texts.objects.filter(test_set__track__task=task).exclude(revised_by=None).exists():
        raise InputError(
            "The data of {task} was edited on the site. Add --overwrite to replace those edits.",
            task=task.slug,
        )


def _phases(task: Task, described: TaskFile) -> list[tuple[Phase, dict[str, DataTable]]]:
    if not described.phases:
        return [(task.phases.first() or task.phases.create(), {})]
    phases = []
    for table in described.phases:
        fields = table.model_dump(exclude={"tracks"}, exclude_unset=True)
        fields["time_zone"] = zone_name(table.closes)
        phases.append(
            (task.phases.update_or_create(slug=table.slug, defaults=fields)[0], table.tracks)
        )
    # The phase that the task had in place of any must not stay open beside its new deadlines.
    for unlimited in task.phases.filter(opens=None, closes=None):
        unlimited.closes = min(table.opens for table in described.phases)
        unlimited.save()
        if not Submission.objects.filter(test_set__phase=unlimited).exists():
            unlimited.delete()
    return phases


def _track(task: Task, table: TrackTable) -> Track:
    languages = table.model_dump(include={"source_language", "target_language"})
    scoring = table.model_dump(include=set(SCORING_FIELDS), exclude_unset=True)
    track, _ = task.tracks.get_or_create(slug=table.slug, defaults=languages | scoring)
    if not task.tracks.filter(pk=track.pk, **languages).exists():
        raise InputError("The languages of the track {track} cannot change.", track=track.slug)
    if scoring:
        set_scoring(track, None, **scoring)
    return track


def _load(imported: Imported, folder: Path, data: DataTable, track: Track, phase: Phase) -> None:
    sentences = read_test_set(
        File.read(folder / data.source) if data.source else None,
        [File.read(folder / reference) for reference in data.reference],
        File.read(folder / data.terms) if data.terms else None,
        track.source_language,
        track.target_language,
        data.encoding,
        rule=track.rule,
    )
    test_set = set_texts(track, phase, sentences, None)
    imported.warnings.extend(f"{track}: {warning}" for warning in sentences.warnings)
    if data.systems:
        for path in _outputs(folder / data.systems):
            _enter_once(imported, test_set, path, data.encoding)


def _outputs(folder: Path) -> list[Path]:
    with naming(folder):
        if not folder.is_dir():
            raise InputError("There is no such folder.")
    return sorted(path for path in folder.glob("[!.]*") if path.is_file())


def _enter_once(imported: Imported, test_set: TestSet, path: Path, encoding: str) -> None:
    task, name, file = imported.task, clean_name(path.stem), File.read(path)
    output = read_upload(test_set, file, encoding)
    team = task.teams.filter(name__iexact=name).first()
    team = team or create_team(task, name, None, status=Team.Status.APPROVED)
    if not team.submissions.filter(test_set=test_set, upload__data=file.data).exists():
        imported.entries.append(enter(test_set, File(path.name, file.data), output, team=team))

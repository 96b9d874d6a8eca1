"""Creating a task from its folder, or bringing it up to date. All of it happens, or none."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction

from yakugo.formats.files import File
from yakugo.languages import is_language
from yakugo.messages import InputError, Message, naming
from yakugo_platform.annotation.spellings import keep_spellings
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.reading import DataFiles, read_data, require_other_terms
from yakugo_platform.organising.setting_up import delete_unused, describe_task, new_task, new_track
from yakugo_platform.organising.shared_data import refuse_giving_away
from yakugo_platform.organising.site_edits import Settings, remember, require_unedited
from yakugo_platform.organising.task_file import DataTable, TaskFile, TrackTable, read_task_file
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import SCORING_FIELDS, set_scoring
from yakugo_platform.refusals import clean_name
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.summary.layout import set_layout
from yakugo_platform.tasks.changes import changing, record, update
from yakugo_platform.tasks.models import Phase, Task, TestSet, Track
from yakugo_platform.tasks.zones import zone_name
from yakugo_platform.teams.forming import create_team
from yakugo_platform.teams.models import Team

OwnData = dict[str, DataTable]
"""A phase's own data, by track."""


class Imported(NamedTuple):
    task: Task
    entries: list[Submission]
    warnings: list[str]


@transaction.atomic
def import_task(folder: Path, overwrite: bool = False) -> Imported:
    path = folder if folder.is_file() else folder / "task.toml"
    described = read_task_file(path)
    task = Task.objects.filter(slug=described.slug).first() or new_task(
        described.slug, **_about(described)
    )
    imported = Imported(task, [], [])
    with changing(task):
        if not described.phases and not task.phases.exists():
            task.phases.create()
        settings = _settings(task, described)
        if not overwrite:
            require_unedited(task, settings)
        describe_task(task, None, **settings["task"])
        phases = _phases(task, described, settings)
        # The phase that stood in for any has handed its data out already.
        former = [
            each.slug for each in task.phases.filter(opens=None) if f"phase {each}" in settings
        ]
        for table in described.tracks:
            track = _track(task, table, settings[f"track {table.slug}"])
            used = _data_by_phase(table, phases)
            named = [phase.slug for phase, data in used if data is not table]
            for phase, data in used:
                shared_with = former if data is table else former + named
                _load(imported, path.parent, data, track, phase, shared_with)
            if not track.test_sets.exists():
                raise InputError("The track {track} names no reference.", track=track.slug)
        refuse_giving_away(task)
        if described.summary:
            set_layout(task, None, described.summary)
        remember(task, settings)
        record(task, None, Message("Imported the task from its folder."))
    imported.warnings.extend(map(str, exposures(task)))
    return imported


def _about(described: TaskFile) -> dict[str, str]:
    return described.model_dump(exclude={"slug", "tracks", "phases", "summary"}, exclude_unset=True)


def _settings(task: Task, described: TaskFile) -> Settings:
    """All that the import sets, but for data."""
    settings: dict[str, dict[str, Any]] = {"task": _about(described)}
    if described.summary:
        settings["summary"] = dict(described.summary)
    for track in described.tracks:
        scoring = track.model_dump(include=set(SCORING_FIELDS), exclude_unset=True)
        settings[f"track {track.slug}"] = scoring
    if not described.phases:
        return settings | {f"phase {task.phases.first()}": {}}
    # The phase that the task had in place of any must not stay open beside its new deadlines.
    for unlimited in task.phases.filter(opens=None, closes=None):
        settings[f"phase {unlimited}"] = {"closes": min(each.opens for each in described.phases)}
    for phase in described.phases:
        fields = phase.model_dump(exclude={"slug", "tracks"}, exclude_unset=True)
        settings[f"phase {phase.slug}"] = fields | {"time_zone": zone_name(phase.closes)}
    return settings


def _phases(task: Task, described: TaskFile, settings: Settings) -> dict[Phase, OwnData]:
    """Store the phases. The answer has the folder's, the earliest first."""
    if not described.phases:
        return {task.phases.all()[0]: {}}
    tables = {table.slug: table for table in described.phases}
    phases = {phase.slug: phase for phase in task.phases.all()}
    for slug in {**tables, **phases}:
        phase = phases.setdefault(slug, Phase(task=task, slug=slug))
        if changes := update(phase, **settings.get(f"phase {slug}", {})):
            record(task, None, Message("Set the phase {phase}.", phase=slug), changes)
            if slug not in tables and not Submission.objects.filter(test_set__phase=phase).exists():
                delete_unused(phase)
    in_order = sorted(described.phases, key=lambda table: (table.opens, table.closes))
    return {phases[table.slug]: table.tracks for table in in_order}


def _data_by_phase(
    track: TrackTable, phases: dict[Phase, OwnData]
) -> list[tuple[Phase, DataTable]]:
    tables = {phase: own.get(track.slug, track) for phase, own in phases.items()}
    used = [(phase, data) for phase, data in tables.items() if data.reference or data.source]
    for (earlier, first), (later, second) in combinations(used, 2):
        is_shared = set(first.reference) & set(second.reference)
        if is_shared and (first is track or second is track):
            raise InputError(
                "In {track}, the phase {earlier} would hand out the data of {later}, and score on"
                " it. Give {earlier} its own under [phases.tracks.{track}], leave that table empty"
                " for none, or name the same files there in both phases.",
                track=track.slug,
                earlier=earlier.slug,
                later=later.slug,
            )
    # The track's own data goes last, since the writer then checks it against all the rest.
    return sorted(used, key=lambda each: each[1] is track)


def _track(task: Task, table: TrackTable, scoring: Mapping[str, Any]) -> Track:
    languages = table.source_language, table.target_language
    track = task.tracks.filter(slug=table.slug).first()
    track = track or new_track(task, None, languages, table.slug)
    if not all(map(is_language, languages, track.languages)):
        raise InputError("The languages of the track {track} cannot change.", track=track.slug)
    set_scoring(track, None, **scoring)
    return track


def _load(
    imported: Imported,
    folder: Path,
    data: DataTable,
    track: Track,
    phase: Phase,
    shared_with: list[str],
) -> None:
    paths = data.model_dump(include={"source", "terms", "documents", "glossary", "given"})
    files = DataFiles(
        references=[File.read(folder / reference) for reference in data.reference],
        encoding=data.encoding,
        **{name: File.read(folder / path) for name, path in paths.items() if path},
    )
    sentences = read_data(track, files)
    require_other_terms(track, sentences)
    test_set = set_texts(track, phase, sentences, None, shared_with=shared_with)
    keep_spellings(test_set, files.references)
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
    name = clean_name(_without_labels(path.stem, test_set.track))
    team = team or task.teams.filter(name__iexact=name).first()
    team = team or create_team(task, name, None, status=Team.Status.APPROVED)
    if not team.submissions.filter(test_set=test_set, upload__data=file.data).exists():
        imported.entries.append(enter(test_set, File(path.name, file.data), output, team=team))


def _without_labels(stem: str, track: Track) -> str:
    """WMT names a file `TEAM.ende.proper`, and its team is the same in every track."""
    labels = {track.slug, track.pair, "".join(track.languages), track.condition}
    words = stem.split(".")
    while len(words) > 1 and words[-1].lower() in map(str.lower, labels):
        words.pop()
    return ".".join(words)

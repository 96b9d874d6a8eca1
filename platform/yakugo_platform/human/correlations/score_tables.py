"""Tables of scores from elsewhere, which get a correlation page of their own."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, Message, naming
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.human.correlations.jobs import refresh_correlations
from yakugo_platform.human.correlations.samples import dump_points, sample_of_table
from yakugo_platform.human.models import ScoreTable
from yakugo_platform.refusals import check_description, clean_name
from yakugo_platform.tasks.changes import record

MOST_SYSTEMS, MOST_METRICS, MOST_TRACKS = 500, 40, 40


def import_table(
    viewer: Viewer,
    name: str,
    file: File,
    human_column: str,
    note: str = "",
    encoding: str = "utf-8",
) -> ScoreTable:
    from yakugo.correlation.reading import parse_systems

    viewer.require_organiser()
    check_description(note)
    table = ScoreTable(
        task=viewer.task,
        name=clean_name(name),
        note=note,
        file_name=file.name[:255],
        data=file.data,
        human_column=human_column,
    )
    with naming(file.name):
        check_file_size(len(file.data))
        table.points = dump_points(parse_systems(file.data, human_column, encoding=encoding))
        _check_size(table)
    with viewer.organising():
        table.save()
        refresh_correlations.enqueue(viewer.task.pk)
        message = Message("Imported the table of scores “{name}”.", name=table.name)
        record(viewer.task, viewer.account, message)
    return table


def _check_size(table: ScoreTable) -> None:
    sample = sample_of_table(table)
    if not sample.points:
        raise InputError("No system with a human score is left.")
    if (
        len(sample.points) > MOST_SYSTEMS
        or len(sample.metrics) > MOST_METRICS
        or len(sample.tracks) > MOST_TRACKS
    ):
        raise InputError(
            "The site takes up to {systems} systems, {metrics} metrics and {tracks} tracks. For"
            " more, use the command yakugo correlate.",
            systems=MOST_SYSTEMS,
            metrics=MOST_METRICS,
            tracks=MOST_TRACKS,
        )


@organiser_action
def set_published(viewer: Viewer, table: ScoreTable, is_published: bool) -> None:
    table.is_published = is_published
    table.save(update_fields=["is_published"])
    if is_published:
        message = Message("Published the table of scores “{name}”.", name=table.name)
    else:
        message = Message("Unpublished the table of scores “{name}”.", name=table.name)
    record(viewer.task, viewer.account, message)


@organiser_action
def delete_table(viewer: Viewer, table: ScoreTable) -> None:
    table.delete()
    message = Message("Deleted the table of scores “{name}”.", name=table.name)
    record(viewer.task, viewer.account, message)


def visible_tables(viewer: Viewer) -> list[ScoreTable]:
    tables = viewer.task.score_tables.defer("data", "points")
    return list(tables if viewer.is_organiser else tables.filter(is_published=True))


def find_table(viewer: Viewer, pk: int) -> ScoreTable:
    table = get_object_or_404(viewer.task.score_tables.defer("data"), pk=pk)
    if not (table.is_published or viewer.is_organiser):
        raise Http404
    return table

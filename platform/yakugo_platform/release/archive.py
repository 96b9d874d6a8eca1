"""One zip file with all that a task produced."""

from collections.abc import Iterator

from django.utils import translation

from yakugo_platform.access import Viewer
from yakugo_platform.release.data_files import data_files
from yakugo_platform.release.entry_files import entry_files
from yakugo_platform.release.freezing import require_final
from yakugo_platform.release.layout import parts_of
from yakugo_platform.release.readme import readme
from yakugo_platform.release.result_files import correlations, result_files
from yakugo_platform.release.zipping import Files, inside, zipped
from yakugo_platform.tasks.models import Task


class Unfrozen(Exception):
    """Breaks off a download that could mix old results with new."""


def archive_of(viewer: Viewer) -> Iterator[bytes]:
    """Any refusal comes at once. The work is done as the bytes are taken."""
    viewer.require_organiser()
    require_final(viewer.task)
    return zipped(inside(viewer.task.slug, _files(viewer)))


def _files(viewer: Viewer) -> Files:
    task = viewer.task
    # Whoever downloads the archive gets the same one, with headings that pdfLaTeX can set.
    with translation.override("en"):
        parts = parts_of(viewer)
        yield "README.md", readme(task, parts)
        for part in parts:
            yield from data_files(part)
            yield from result_files(part)
            yield from entry_files(part)
        yield from correlations(viewer, parts)
    if not Task.objects.filter(pk=task.pk, frozen_at=task.frozen_at).exists():
        raise Unfrozen

"""All that a task produced, as the files of one archive."""

from django.utils import translation

from yakugo.messages import Progress
from yakugo_platform.access import Viewer
from yakugo_platform.release.data_files import data_files
from yakugo_platform.release.entry_files import entry_files
from yakugo_platform.release.layout import parts_of
from yakugo_platform.release.readme import readme
from yakugo_platform.release.result_files import correlations, result_files, summaries
from yakugo_platform.release.zipping import Files, inside


def archive_files(viewer: Viewer, progress: Progress) -> Files:
    viewer.require_organiser()
    return inside(viewer.task.slug, _files(viewer, progress))


def _files(viewer: Viewer, progress: Progress) -> Files:
    # Whoever downloads the archive gets the same one, with headings that pdfLaTeX can set.
    with translation.override("en"):
        parts = parts_of(viewer)
        yield "README.md", readme(viewer.task, parts)
        for done, part in enumerate(parts, 1):
            yield from data_files(part)
            yield from result_files(part)
            yield from entry_files(part)
            progress(done, len(parts) + 1)
        yield from summaries(viewer, parts)
        yield from correlations(viewer, parts)

"""Making the archive, and keeping it for as long as it is true."""

import hashlib
from collections.abc import Collection, Iterator

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.translation import gettext

from yakugo import __version__
from yakugo.messages import Progress
from yakugo_platform.access import Viewer
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.release.archive import archive_files
from yakugo_platform.release.models import Archive
from yakugo_platform.release.zipping import zipped
from yakugo_platform.tasks.changes import changing, update
from yakugo_platform.tasks.models import Task


def _subjects(ids: Collection[int]) -> Iterator[Subject]:
    for task in Task.objects.filter(pk__in=ids):
        page = reverse("release:index", args=[task.slug])
        yield Subject(task.pk, gettext("The archive"), page, task, even_if_frozen=True)


@job("archive", Queue.ANALYSIS, describe=_subjects)
def make_archive(task_id: int, progress: Progress) -> None:
    task = Task.objects.filter(pk=task_id, frozen_at__isnull=False).first()
    if task is None or ready_archive(task):
        return
    task.archives.all().delete()
    archive, size = task.archives.create(version=archive_version(task)), 0
    as_organiser = Viewer(AnonymousUser(), task)
    as_organiser.is_organiser = True  # It is for them all, whoever asked for it.
    for part in zipped(archive_files(as_organiser, progress)):
        archive.parts.create(data=part)
        size += len(part)
    with changing(task, even_if_frozen=True):
        task.refresh_from_db()
        if archive.version == archive_version(task):
            update(archive, size=size)
        else:  # It could mix old results with new.
            archive.delete()
            make_archive.enqueue(task_id)


def ready_archive(task: Task) -> Archive | None:
    return task.archives.filter(version=archive_version(task), size__isnull=False).first()


def content_of(archive: Archive) -> Iterator[bytes]:
    """A part at a time. It raises, and so breaks a download off, if the archive is replaced."""
    for pk in list(archive.parts.order_by("pk").values_list("pk", flat=True)):
        yield bytes(archive.parts.get(pk=pk).data)


def archive_version(task: Task) -> str:
    """The freeze, and what can change in spite of it."""
    facts = [task.frozen_at, task.title, task.licence, __version__]
    return hashlib.sha256(repr(facts).encode()).hexdigest()

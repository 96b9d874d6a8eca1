"""A head as the database keeps it, and the one that a task uses."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from yakugo_learned.estimation.head import Head
from yakugo_platform.tasks.models import Track


def packed(head: Head) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in head.files().items():
            archive.writestr(name, content)
    return data.getvalue()


def head_for(track: Track) -> Head:
    """For organisers' work alone: a trained head knows references and unreleased ratings."""
    if not (used := track.task.trainings.filter(pair=track.pair, is_used=True).first()):
        return Head.load()
    with ZipFile(BytesIO(used.head)) as archive:
        return Head.from_files({name: archive.read(name) for name in archive.namelist()})

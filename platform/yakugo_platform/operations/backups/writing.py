"""Writing a backup: one moment of the database, taken without holding up the site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.db import connection, transaction
from django.utils import timezone

from yakugo import __version__
from yakugo.messages import InputError
from yakugo_platform.operations.backups import tables
from yakugo_platform.operations.backups.archive import (
    MANIFEST,
    Manifest,
    Table,
    read_manifest,
    write_rows,
)
from yakugo_platform.operations.backups.drafts import replacing
from yakugo_platform.operations.backups.sequences import last_ids


def back_up(path: Path) -> Manifest:
    """An earlier backup at `path` is replaced, once the new one is whole and on the disk."""
    try:
        if path.exists() and not _is_backup(path):
            raise InputError("This exists already, and is not a backup. Choose another name.")
        with (
            replacing(path) as file,
            ZipFile(file, "w", ZIP_DEFLATED) as archive,
            _snapshot(),
        ):
            manifest = _write(archive)
    except OSError as error:
        raise InputError("It cannot be written: {cause}.", cause=str(error.strerror)) from error
    return manifest


def _is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            read_manifest(archive)
    except (BadZipFile, KeyError, ValueError):
        return False
    return True


def _write(archive: ZipFile) -> Manifest:
    # The applied ones, not this release's: a site is backed up before it is upgraded.
    if not (migrations := tables.applied_migrations()):
        raise InputError("There is no site to back up. Check YAKUGO_HOME and DATABASE_URL.")
    created_at, found = timezone.now(), tables.tables_after(migrations)
    written = {
        name: Table(
            columns=list(tables.fields_of(table)),
            rows=write_rows(archive, name, tables.select(table)),
        )
        for name, table in found.items()
        if name not in tables.PASSING
    }
    manifest = Manifest(
        version=__version__,
        created_at=created_at,
        migrations=migrations,
        tables=written,
        sequences=last_ids(found),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # `atomic` would take SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")

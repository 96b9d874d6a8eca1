"""Loading a backup: rebuild its tables, fill them, and migrate them to this release."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from pydantic import ValidationError

from yakugo.messages import InputError
from yakugo_platform.operations.backups.archive import Manifest, read_manifest, read_rows
from yakugo_platform.operations.backups.sequences import continue_after, last_ids
from yakugo_platform.operations.backups.tables import (
    PASSING,
    Migration,
    Table,
    applied_migrations,
    insert,
    tables_after,
)

# A site that was only started has rows in these.
_AUTOMATIC = {*PASSING, "auth_permission", "django_content_type"}


def restore_backup(path: Path, overwrite: bool = False) -> Manifest:
    """All or nothing: after any failure, the site holds what it held."""
    with _reading(path) as archive:
        manifest = read_manifest(archive)
        tables = tables_after(manifest.migrations)
        # SQLite changes tables only with foreign keys off, which cannot be set in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            present = tables_after(applied_migrations())
            if not overwrite and _holds_data(present):
                raise InputError(
                    "This site holds data already. Back it up, then pass --overwrite to replace it."
                )
            used_ids = last_ids(present)
            _drop([*present, MigrationRecorder.Migration._meta.db_table])
            _create(manifest.migrations)
            _fill(tables, manifest, archive)
            continue_after(tables, manifest.sequences, used_ids)
    call_command("migrate", verbosity=0)
    return manifest


@contextmanager
def _reading(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise InputError("It cannot be read: {cause}.", cause=str(error.strerror)) from error
    except (
        BadZipFile,
        EOFError,
        JSONDecodeError,
        KeyError,
        NotImplementedError,
        UnicodeError,
        ValidationError,
        zlib.error,
    ) as error:
        raise InputError(
            "It is damaged, or is not a backup that this release of Yakugo can read."
        ) from error
    except (DataError, IntegrityError) as error:
        raise InputError(
            "The database refuses one of its records: {cause}", cause=" ".join(str(error).split())
        ) from error


def _holds_data(tables: Mapping[str, Table]) -> bool:
    return any(tables[name]._base_manager.exists() for name in tables.keys() - _AUTOMATIC)


def _drop(names: list[str]) -> None:
    quoted = list(map(connection.ops.quote_name, names))
    # PostgreSQL drops tables that refer to each other only together, and SQLite one at a time.
    groups = [", ".join(quoted)] if connection.vendor == "postgresql" else quoted
    with connection.cursor() as cursor:
        for group in groups:
            cursor.execute(f"DROP TABLE IF EXISTS {group}")


def _create(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    known = {migration for migration in migrations if migration in nodes}
    # Django takes a target that another has passed as an order to go back to it.
    executor.migrate(
        sorted(known - {parent.key for each in known for parent in nodes[each].parents})
    )


def _fill(tables: Mapping[str, Table], manifest: Manifest, archive: ZipFile) -> None:
    if connection.vendor == "postgresql":
        # Migrating makes some foreign keys immediate for the rest of the transaction.
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    for name in sorted(tables.keys() - PASSING):
        # A migration may have added rows, and the backup has those too.
        connection.cursor().execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        insert(tables[name], manifest.tables[name].columns, read_rows(archive, name))
        if tables[name]._base_manager.count() != manifest.tables[name].rows:
            raise BadZipFile(name)
    connection.check_constraints()

"""Starting Django for a command."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from yakugo.messages import InputError


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yakugo_platform.settings")
    import django

    django.setup()


def open_site() -> None:
    """Start Django, and create or migrate the database."""
    set_up()
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with reaching_database(), migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


@contextmanager
def reaching_database() -> Iterator[None]:
    from django.db import OperationalError

    try:
        yield
    except OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise InputError("Cannot use the database: {cause}", cause=cause) from error


def migration_lock() -> AbstractContextManager[None]:
    """Commands that start together, on one machine or on several, change tables in turn."""
    from yakugo_platform.locks import named_lock

    return named_lock("migrations")

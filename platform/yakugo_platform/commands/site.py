"""Starting Django for a command."""

import os

from yakugo.messages import InputError


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yakugo_platform.settings")
    import django

    django.setup()


def open_site() -> None:
    """Start Django, and create or migrate the database."""
    set_up()
    from django.conf import settings
    from django.core.files import locks
    from django.core.management import call_command
    from django.db import OperationalError, connection
    from django.db.migrations.executor import MigrationExecutor

    with (settings.HOME / "migration.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise InputError("Cannot open the database: {cause}", cause=str(error)) from error
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)

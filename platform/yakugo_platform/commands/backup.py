"""`yakugo backup` and `yakugo restore`."""

from pathlib import Path
from typing import Annotated

import typer

from yakugo.messages import naming
from yakugo_platform.commands.site import migration_lock, reaching_database, set_up

app = typer.Typer()


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to write, such as site.zip.")]) -> None:
    """Save the whole site in one file. The site can keep running."""
    set_up()
    from yakugo_platform.operations.backups.writing import back_up

    with reaching_database(), naming(file):
        manifest = back_up(file)
    print(f"Saved {manifest.rows:,} records to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `yakugo backup` wrote.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Delete all that this site holds now.")
    ] = False,
) -> None:
    """Load a backup, from SQLite or PostgreSQL, into this site's database."""
    set_up()
    from yakugo_platform.operations.backups.restoring import restore_backup

    with reaching_database(), migration_lock(), naming(file):
        manifest = restore_backup(file, overwrite)
    print(f"Restored {manifest.rows:,} records, as of {manifest.created_at:%Y-%m-%d %H:%M} UTC.")

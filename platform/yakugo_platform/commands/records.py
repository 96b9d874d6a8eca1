"""`yakugo task`, `yakugo team` and `yakugo user`."""

from pathlib import Path
from typing import Annotated

import typer

from yakugo.commands.output import note, warn
from yakugo.messages import InputError
from yakugo_platform.commands.site import open_site

app = typer.Typer()
task = typer.Typer(help="Manage the site's tasks.", no_args_is_help=True)
team = typer.Typer(help="Manage a task's teams.", no_args_is_help=True)
user = typer.Typer(help="Manage the site's accounts.", no_args_is_help=True)
app.add_typer(task, name="task")
app.add_typer(team, name="team")
app.add_typer(user, name="user")


@task.command("import")
def import_folder(
    folder: Annotated[Path, typer.Argument(help="A folder with a task.toml.")],
    organiser: Annotated[
        list[str] | None, typer.Option(help="An account that organises the task.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace data that was edited on the site.")
    ] = False,
) -> None:
    """Create a task from a folder, or bring it up to date."""
    open_site()
    from yakugo_platform.accounts.users import find_account
    from yakugo_platform.organising.task_folder import import_task

    organisers = [find_account(name) for name in organiser or []]
    imported = import_task(folder, overwrite)
    imported.task.organisers.add(*organisers)
    for warning in dict.fromkeys(imported.warnings):
        warn(warning)
    tracks = ", ".join(track.slug for track in imported.task.tracks.all())
    print(f"Imported {imported.task.slug} ({tracks}), with {len(imported.entries)} new entries.")


@team.command("add")
def add_team(
    task: Annotated[str, typer.Argument(help="The task's slug.")],
    name: Annotated[str, typer.Argument(help="The team's name.")],
    member: Annotated[list[str] | None, typer.Option(help="An account to put in it.")] = None,
) -> None:
    """Add an approved team, and print its API token."""
    open_site()
    from django.db import transaction

    from yakugo_platform.accounts.users import find_account
    from yakugo_platform.tasks.models import Task
    from yakugo_platform.teams.forming import add_member, create_team, issue_team_token
    from yakugo_platform.teams.models import Team

    if not (found := Task.objects.filter(slug=task).first()):
        raise InputError("There is no task “{task}”. Import it first.", task=task)
    with transaction.atomic():
        added = create_team(found, name, None, status=Team.Status.APPROVED)
        for account in member or []:
            add_member(added, find_account(account))
        token = issue_team_token(added)
    note(f"Added {added.name} to {task}. Its API token is shown only this once:")
    print(token)


@user.command("add")
def add_user(
    name: Annotated[str, typer.Argument(help="The name to sign in with.")],
    email: str = "",
    organiser: Annotated[bool, typer.Option("--organiser", help="May create tasks.")] = False,
    operator: Annotated[bool, typer.Option("--operator", help="May do everything.")] = False,
) -> None:
    """Add an account, and print its password."""
    open_site()
    from yakugo_platform.accounts.users import create_account, renew_password

    account = create_account(name, email, may_create_tasks=organiser, is_superuser=operator)
    note(f"Added {name}. Its password is shown only this once:")
    print(renew_password(account))


@user.command("authorise")
def authorise(
    name: Annotated[str, typer.Argument(help="A username or an email address.")],
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the right away.")] = False,
) -> None:
    """Let an account create tasks."""
    open_site()
    from yakugo_platform.accounts.users import find_account

    account = find_account(name)
    account.may_create_tasks = not revoke
    account.save(update_fields=["may_create_tasks"])
    print(f"{account} {'may no longer' if revoke else 'may now'} create tasks.")


@user.command("password")
def new_password(
    name: Annotated[str, typer.Argument(help="A username or an email address.")],
) -> None:
    """Give an account a new password, and print it."""
    open_site()
    from yakugo_platform.accounts.users import find_account, renew_password

    print(renew_password(find_account(name)))

"""The demo: two small model-written tasks, with something to try for each role."""

from pathlib import Path

from django.db import transaction
from django.urls import reverse

from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.systems import torch_installed
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import renew_password
from yakugo_platform.annotation.demo import demo_link
from yakugo_platform.baselines.runs import start_runs
from yakugo_platform.human.demo import add_results
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.revising.demo import writer_link
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.forming import add_member, create_team
from yakugo_platform.teams.models import Team

_PACKAGE = Path(__file__).parent
# A checkout has the task in fixtures/, and a wheel has a copy of it.
FOLDER = next(filter(Path.is_dir, [_PACKAGE.parents[1] / "fixtures/demo", _PACKAGE / "demo_task"]))


@transaction.atomic
def load_demo(address: str) -> dict[str, str]:
    """Load the demo unless it is there already, and say how to get in. Passwords are new."""
    task = Task.objects.filter(slug="demo").first() or _create()
    organiser = User.objects.get(username="organiser")
    if not Task.objects.filter(slug="demo-terminology").exists():
        _open_to_demo_accounts(import_task(FOLDER / "terminology").task)
    logins = {
        role.title(): f"{role} / {renew_password(User.objects.get(username=role))}"
        for role in ("organiser", "participant")
    }
    return logins | {
        "Annotator": address + demo_link(task, organiser, "direct"),
        "Error spans": address + demo_link(task, organiser, "esa"),
        "Post-editing": address + demo_link(task, organiser, "post-editing"),
        "Revising": address + writer_link(task, organiser),
        "Baselines": address + reverse("revising:try", args=[task.slug]),
        "To upload": str(FOLDER / "en-ja/systems/Katsura.txt"),
    }


def _create() -> Task:
    task = import_task(FOLDER).task
    organiser = User.objects.create_user("organiser", may_create_tasks=True)
    User.objects.create_user("participant")
    _open_to_demo_accounts(task)
    add_results(task, organiser)
    start_demo_baselines(task, organiser)
    return task


def _open_to_demo_accounts(task: Task) -> None:
    task.organisers.add(User.objects.get(username="organiser"))
    team = create_team(task, "Demo team", None, status=Team.Status.APPROVED)
    add_member(team, User.objects.get(username="participant"))


def start_demo_baselines(task: Task, organiser: User) -> None:
    """Queue real runs of the bundled model, where this installation can run it."""
    if torch_installed():
        for test_set in list_test_sets(task):
            start_runs(
                Viewer(organiser, task),
                test_set,
                ["leca+dba", "leca", "plain"],
                [BUNDLED_MODEL.name],
            )

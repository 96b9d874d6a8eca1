"""The demo: a small model-written task, with something to try for each role."""

from pathlib import Path

from django.db import transaction

from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.systems import torch_installed
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import renew_password
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.baselines.runs import start_runs
from yakugo_platform.human.demo import add_results
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.organising.task_folder import import_task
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
    link = open_demo_campaign(task, User.objects.get(username="organiser"))
    logins = {
        role.title(): f"{role} / {renew_password(User.objects.get(username=role))}"
        for role in ("organiser", "participant")
    }
    return logins | {
        "Annotator": address + link,
        "To upload": str(FOLDER / "en-ja/systems/Katsura.txt"),
    }


def _create() -> Task:
    task = import_task(FOLDER).task
    organiser = User.objects.create_user("organiser", may_create_tasks=True)
    task.organisers.add(organiser)
    add_results(task, organiser)
    start_demo_baselines(task, organiser)
    team = create_team(task, "Demo team", None, status=Team.Status.APPROVED)
    add_member(team, User.objects.create_user("participant"))
    return task


CAMPAIGN = "Try rating"


def open_demo_campaign(task: Task, organiser: User) -> str:
    """Open a campaign on the first track, unless that is done, and give an annotator's path."""
    invited = Annotator.objects.filter(
        campaign__test_set__track__task=task, campaign__name=CAMPAIGN
    )
    if annotator := invited.first():
        return annotator.get_absolute_url()
    viewer, test_set = Viewer(organiser, task), list_test_sets(task)[0]
    # Rating needs only their text, so they need not be scored yet.
    submissions = list(test_set.submissions.select_related("team").order_by("pk"))
    design = Design(test_set, submissions, min(test_set.length, 40), 2, shows_terms=True)
    campaign = start_campaign(viewer, CAMPAIGN, design)
    return invite(viewer, campaign, ["Guest 1", "Guest 2"])[0].get_absolute_url()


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

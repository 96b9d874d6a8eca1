"""The demo: a small model-written task, with something to try for each role."""

from pathlib import Path

from django.db import transaction

from yakugo_platform.accounts.managing import renew_password
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.demo import open_demo_campaign
from yakugo_platform.baselines.demo import start_demo_baselines
from yakugo_platform.evaluation.demo import add_results
from yakugo_platform.importing.loading import import_task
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

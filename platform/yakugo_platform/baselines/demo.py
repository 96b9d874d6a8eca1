from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.systems import torch_installed
from yakugo_platform.accounts.models import User
from yakugo_platform.baselines.runs import start_runs
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.tasks.models import Task


def start_demo_baselines(task: Task, organiser: User) -> None:
    """Queue real runs of the bundled model, where this installation can run it."""
    if torch_installed() and BUNDLED_MODEL.is_dir():
        for test_set in list_test_sets(task):
            start_runs(organiser, test_set, ["leca+dba", "leca", "plain"], [BUNDLED_MODEL.name])

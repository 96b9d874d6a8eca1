"""The demo's campaign of reference writers."""

from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.revising.references.opening import start_writing, writing_campaigns
from yakugo_platform.tasks.models import Task


def writer_link(task: Task, organiser: User) -> str:
    """Open a campaign, unless that is done, and give a writer's path."""
    if writer := Annotator.objects.filter(campaign__in=writing_campaigns(task)).first():
        return writer.get_absolute_url()
    viewer, test_set = Viewer(organiser, task), list_test_sets(task)[0]
    campaign = start_writing(
        viewer, test_set, "Try pick and revise", shows_reference=False, model=BUNDLED_MODEL.name
    )
    return invite(viewer, campaign, ["Guest 1"])[0].get_absolute_url()

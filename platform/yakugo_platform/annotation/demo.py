from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.managing import invite
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.tasks.models import Task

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

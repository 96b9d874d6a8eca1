"""The demo's campaigns."""

from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.demo_post_editing import start_post_editing
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import Annotator, Campaign
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.tasks.models import Task
from yakugo_platform.tasks.texts import texts_of

NAMES = {
    "direct": "Try rating",
    "esa": "Try marking errors",
    "post-editing": "Try post-editing (with model-written edits)",
}
GUESTS = ["Guest 1", "Guest 2"]


def demo_link(task: Task, organiser: User, protocol: str) -> str:
    """Open a campaign, unless that is done, and give an annotator's path."""
    invited = Annotator.objects.filter(
        campaign__test_set__track__task=task, campaign__name=NAMES[protocol], name=GUESTS[0]
    )
    viewer = Viewer(organiser, task)
    guest = invited.first() or invite(viewer, _start(viewer, protocol), GUESTS)[0]
    return guest.get_absolute_url()


def _start(viewer: Viewer, protocol: str) -> Campaign:
    is_esa, test_sets = protocol == "esa", list_test_sets(viewer.task)
    test_set = next((t for t in test_sets if is_esa and texts_of(t).documents), test_sets[0])
    if protocol == "post-editing":
        return start_post_editing(viewer, NAMES[protocol], test_set)
    design = Design(
        test_set,
        # Rating needs only their text, so they need not be scored yet.
        list(test_set.submissions.select_related("team").order_by("pk")),
        sentences=min(test_set.length, 40),
        ratings_each=2,
        protocol=protocol,
        shows_terms=True,
        whole_documents=is_esa,
    )
    return start_campaign(viewer, NAMES[protocol], design)

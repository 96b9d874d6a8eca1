"""A team's own upload."""

from django.utils import timezone

from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.refusals import check_description
from yakugo_platform.submissions.allowance import Quota, require_in_time
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import changing
from yakugo_platform.tasks.models import TestSet


def upload(
    viewer: Viewer, test_set: TestSet, file: File, name: str = "", encoding: str = "", **about: str
) -> Submission:
    """A team's own upload, held to its deadline and quotas."""
    now = timezone.now()
    team = viewer.require_entrant(test_set)
    require_in_time(team, test_set, now)
    check_description(*about.values())
    output = read_upload(test_set, file, encoding)
    with changing(viewer.task):  # So two uploads cannot share the last slot.
        Quota.of(team, test_set, now).require_room()
        fields = {"team": team, "uploaded_by": viewer.account, "created_at": now, **about}
        return enter(test_set, file, output, name, **fields)

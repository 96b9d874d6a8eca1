"""A team's own upload, at once or after a check."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from yakugo.diagnosis.output_checks import is_wrong_file
from yakugo.formats.files import File
from yakugo.formats.outputs import Output
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.doubts.guesses import ask
from yakugo_platform.participating.models import CheckedFile
from yakugo_platform.refusals import check_description
from yakugo_platform.submissions.allowance import Allowance
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet

CHECKS_KEPT_FOR = timedelta(days=1)
CHECKS_KEPT_EACH = 5


class SeemsWrong(InputError):
    """The file can be scored, but is probably not the one that was meant."""


def upload(
    viewer: Viewer,
    test_set: TestSet,
    file: File,
    name: str = "",
    encoding: str = "",
    arrived: datetime | None = None,
    even_if_wrong: bool = True,
    **about: str,
) -> Submission:
    """A team's own upload, held to its deadline and quotas as of when it arrived."""
    arrived = arrived or timezone.now()
    output = read_in_time(viewer.allowance(test_set, arrived), file, encoding, even_if_wrong)
    with viewer.taking_part():
        return enter_in_turn(viewer, test_set, file, output, arrived, name=name, **about)


def keep_checked(
    viewer: Viewer, test_set: TestSet, file: File, encoding: str, **description: str
) -> CheckedFile:
    """Keep a readable file for a while, in place of the account's oldest."""
    viewer.require_entrant(test_set)
    ask(viewer, test_set, file.name, read_upload(test_set, file, encoding))
    own = CheckedFile.objects.filter(user=viewer.account)
    with transaction.atomic():
        CheckedFile.objects.filter(created_at__lt=timezone.now() - CHECKS_KEPT_FOR).delete()
        oldest = own.order_by("-pk").values_list("pk", flat=True)[CHECKS_KEPT_EACH - 1 :]
        own.filter(pk__in=list(oldest)).delete()
        return own.create(
            user=viewer.account,
            test_set=test_set,
            file_name=file.name,
            data=file.data,
            encoding=encoding,
            description=description,
        )


def upload_checked(
    viewer: Viewer, checked: CheckedFile, arrived: datetime, even_if_wrong: bool, **description: str
) -> Submission:
    """A checked file is uploaded once, from however many pages."""
    test_set = checked.test_set
    allowance = viewer.allowance(test_set, arrived)
    output = read_in_time(allowance, checked.file, checked.encoding, even_if_wrong)
    with viewer.taking_part():
        stored = CheckedFile.objects.filter(pk=checked.pk)
        if earlier := Submission.objects.filter(pk__in=stored.values("entry")).first():
            return earlier
        entry = enter_in_turn(viewer, test_set, checked.file, output, arrived, **description)
        stored.update(entry=entry, data=b"")
        return entry


def read_in_time(
    allowance: Allowance, file: File, encoding: str, even_if_wrong: bool = True
) -> Output:
    """The slow part, done before the task's turn."""
    allowance.require_open()
    output = read_upload(allowance.test_set, file, encoding)
    if is_wrong_file(output.warnings) and not even_if_wrong:
        raise SeemsWrong(
            gettext_noop("Nothing was uploaded, because this seems to be the wrong file.")
        )
    return output


def enter_in_turn(
    viewer: Viewer, test_set: TestSet, file: File, output: Output, arrived: datetime, **about: str
) -> Submission:
    """In the task's turn, so two uploads cannot share the last slot."""
    check_description(*about.values())
    test_set.phase.refresh_from_db()
    team = viewer.allowance(test_set, arrived).require()
    fields: dict[str, Any] = {"team": team, "uploaded_by": viewer.account, "created_at": arrived}
    return enter(test_set, file, output, **fields, **about)

"""Taking an output in: the one path for the form, the API, imports and baselines."""

from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from yakugo.formats.files import File
from yakugo.formats.outputs import Output, read_output
from yakugo.limits import MAX_FILE_BYTES
from yakugo.messages import Message
from yakugo_platform.access import Viewer
from yakugo_platform.refusals import NAME_LENGTH, clean_name
from yakugo_platform.submissions.allowance import Quota, require_in_time
from yakugo_platform.submissions.choices import check_description
from yakugo_platform.submissions.jobs import score_submission
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.freezing import require_unfrozen
from yakugo_platform.tasks.log import record
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.teams.models import Team


def received(uploaded: UploadedFile) -> File:
    """A browser's file. One byte past the limit is enough for any reader to refuse it."""
    return File(uploaded.name or "", uploaded.read(MAX_FILE_BYTES + 1))


def read_upload(test_set: TestSet, file: File, encoding: str = "utf-8") -> Output:
    """Check a file against the sources and terms. The references play no part."""
    texts, track = texts_of(test_set), test_set.track
    return read_output(
        file.data,
        file.name,
        texts.sources,
        texts.terms,
        track.target_language,
        source_language=track.source_language,
        encoding=encoding or "utf-8",
    )


def upload(
    viewer: Viewer, test_set: TestSet, file: File, name: str = "", encoding: str = "", **about: str
) -> Submission:
    """A team's own upload, held to its deadline and quotas."""
    now = timezone.now()
    team = viewer.require_entrant(test_set)
    require_in_time(team, test_set, now)
    check_description(*about.values())
    output = read_upload(test_set, file, encoding)
    with transaction.atomic():
        # A team's uploads take turns here, so that two cannot share its last slot.
        Team.objects.select_for_update(no_key=True).get(pk=team.pk)
        Quota.of(team, test_set, now).require_room()
        fields = {"team": team, "uploaded_by": viewer.account, "created_at": now, **about}
        return enter(test_set, file, output, name, **fields)


@transaction.atomic
def enter(
    test_set: TestSet, file: File, output: Output, name: str = "", **fields: Any
) -> Submission:
    """Store an output that `read_upload` accepted, and queue it for scoring."""
    require_unfrozen(test_set.track.task)
    submission = Submission.objects.create(
        test_set=test_set,
        name=clean_name(name.strip() or PurePath(file.name).stem[:NAME_LENGTH]),
        warnings=[warning.to_json() for warning in output.warnings],
        **fields,
    )
    Upload.objects.create(
        submission=submission, file_name=file.name, data=file.data, text="\n".join(output.lines)
    )
    message = Message("Entered {entry} in {track}.", entry=str(submission), track=str(test_set))
    record(test_set.track.task, submission.uploaded_by, message)
    score_submission.enqueue(submission.pk)
    return submission

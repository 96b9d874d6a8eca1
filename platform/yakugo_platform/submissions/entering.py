"""Taking an output in: the one path for the form, the API, imports and baselines."""

from pathlib import PurePath
from typing import Any

from yakugo.formats.files import File
from yakugo.formats.outputs import Output, read_output
from yakugo.messages import Message
from yakugo_platform.refusals import NAME_LENGTH, clean_name
from yakugo_platform.submissions.jobs import score_submission
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.changes import changing, record
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of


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


def enter(
    test_set: TestSet, file: File, output: Output, name: str = "", **fields: Any
) -> Submission:
    """Store an output that `read_upload` accepted, and queue it for scoring."""
    with changing(test_set.track.task):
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

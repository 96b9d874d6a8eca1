"""Taking an output in: the one path for the form, the API, imports and baselines."""

import math
from pathlib import PurePath
from typing import Any

from yakugo.formats.files import File
from yakugo.formats.outputs import Output, read_output
from yakugo.limits import MAX_FILE_BYTES, MAX_SENTENCES, check_file_size
from yakugo.messages import InputError, Message, naming
from yakugo_platform.refusals import NAME_LENGTH, clean_name
from yakugo_platform.submissions.jobs import score_submission
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms, texts_of


def read_upload(test_set: TestSet, file: File, encoding: str = "utf-8") -> Output:
    """Check a file against what teams are given. Nothing secret plays a part."""
    texts, track = texts_of(test_set), test_set.track
    _check_size(file, upload_limit(test_set))
    return read_output(
        file.data,
        file.name,
        texts.sources,
        given_terms(test_set).lists,
        track.target_language,
        source_language=track.source_language,
        documents=texts.documents,
        encoding=encoding or "utf-8",
    )


def upload_limit(test_set: TestSet) -> int:
    """In bytes: room for any format, but little enough that no upload holds up the next."""
    source_bytes = sum(len(line.encode()) for line in texts_of(test_set).sources)
    return min(2 * 10**6 + 20 * source_bytes, MAX_FILE_BYTES)


def _check_size(file: File, limit: int) -> None:
    if len(file.data) > limit:
        with naming(file.name):
            check_file_size(len(file.data))
            sizes = list(map(len, file.data.split(b"\n", MAX_SENTENCES)[:MAX_SENTENCES]))
            raise InputError(
                "It has {size} MB, but an output for this track may have {limit} MB. Its longest"
                " line is line {line}: did the system loop there, or does the file hold other"
                " tracks too?",
                size=math.ceil(len(file.data) / 10**5) / 10,
                limit=limit // 10**5 / 10,
                line=sizes.index(max(sizes)) + 1,
            )


def enter(
    test_set: TestSet, file: File, output: Output, name: str = "", **fields: Any
) -> Submission:
    """Store an output that `read_upload` accepted, and queue it. Call it within `changing`."""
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
    party = "oversized uploads" if _is_oversized(test_set, output) else submission.party
    score_submission.enqueue(submission.pk, party=party)
    return submission


def _is_oversized(test_set: TestSet, output: Output) -> bool:
    """Only such outputs are slow to score. They share one turn, so they never fill the workers."""
    usual = max(sum(map(len, lines)) for lines in texts_of(test_set).references)
    return sum(map(len, output.lines)) > 3 * usual + 10_000

"""Every entry of a test set, ranked or not: its file as uploaded, and what is known of it."""

from pathlib import PurePosixPath

from yakugo.metrics.catalog import METRICS, in_order
from yakugo.tables import Row, to_csv
from yakugo_platform.release.layout import Part
from yakugo_platform.release.naming import safe
from yakugo_platform.release.zipping import Files
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.texts import as_file

_KEYS = (
    *("id", "team", "affiliation", "name", "status", "disqualification", "uploaded_at"),
    *("method", "outside_resources", "flagged_for_pasting"),
)
_LAST_KEYS = ("signature", "output", "upload", "uploaded_as")


def entry_files(part: Part) -> Files:
    rows = []
    for entry, name in part.names.items():
        upload = Upload.objects.get(submission=entry)
        extension = safe(PurePosixPath(upload.file_name).suffix)[:5] or "txt"
        path = f"entries/{part.folder}/uploads/{name}.{extension}"
        yield path, bytes(upload.data)
        if entry not in part.systems:
            yield part.output_path(entry), as_file(upload.lines)
        rows.append({**_row(part, entry), "upload": path, "uploaded_as": upload.file_name})
    if rows:
        metrics = in_order([*METRICS, *part.test_set.track.metric_keys])
        yield f"entries/{part.folder}/entries.csv", to_csv([*_KEYS, *metrics, *_LAST_KEYS], rows)


def _row(part: Part, entry: Submission) -> Row:
    return {
        "id": entry.pk,
        "team": entry.team and entry.team.name,
        "affiliation": entry.team and entry.team.affiliation,
        "name": entry.name,
        "status": _status(part, entry),
        "disqualification": entry.disqualification,
        "uploaded_at": entry.created_at.isoformat(timespec="seconds"),
        "method": entry.method,
        "outside_resources": entry.outside_resources,
        "flagged_for_pasting": entry.pasted_sentences is not None,
        "signature": entry.signature,
        "output": part.output_path(entry),
        **(entry.scores or {}),
    }


def _status(part: Part, entry: Submission) -> str:
    if entry.disqualification:
        return "disqualified"
    if entry.withdrawn_at:
        return "withdrawn"
    if entry in part.ranked:
        return "primary" if entry.team else "baseline"
    return "unranked" if entry.is_valid else entry.status

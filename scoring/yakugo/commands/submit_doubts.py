"""A site's guess at the likeliest bad sentences of checked files, for `yakugo submit`."""

import sys
from contextlib import redirect_stdout
from typing import Any

from yakugo.commands.client import PENDING, NotFound, Site
from yakugo.commands.output import Format, note, print_result, print_table
from yakugo.messages import InputError
from yakugo.tables import Column

COLUMNS = [
    Column("track", "Track"),
    Column("line", "Line", 0),
    Column("words", "Doubtful words"),
    Column("output", "Output"),
]

Reports = list[dict[str, Any]]


def note_doubts(reports: Reports) -> None:
    """After a check's own results, which wait for nothing: whatever is known so far."""
    sys.stdout.flush()
    if rows := _rows(reports):
        note("\nThe likeliest bad sentences:")
        with redirect_stdout(sys.stderr):
            print_table(COLUMNS, rows)
    _note_states(reports)


def wait_for_doubts(site: Site, reports: Reports, seconds: float) -> None:
    for report in reports:
        track = report["track"]
        if report["seems_wrong"]:
            raise InputError(
                "The file for {track} seems to be the wrong one, so it gets no guess.\n{warnings}",
                track=track,
                warnings="\n".join(report["warnings"]),
            )
        if not report.get("doubts"):
            raise InputError(
                "The site makes no guess for {track}: its organisers or its operator have not"
                " turned that on.",
                track=track,
            )
    if seconds and any(report["doubts"]["status"] in PENDING for report in reports):
        note("Waiting for the guess, which can take many minutes. It goes on if you stop.")
    try:
        waited = site.wait_for_all([report["doubts"] for report in reports], seconds, "doubts")
    except NotFound:
        raise InputError(
            "The guess was dropped: your team checked another file, or the organisers turned"
            " guesses off."
        ) from None
    for report, doubts in zip(reports, waited, strict=True):
        report["doubts"] = doubts


def print_doubts(form: Format, whole: Any, reports: Reports) -> None:
    if (rows := _rows(reports)) or form is not Format.table:
        print_result(form, whole, COLUMNS, rows)
    _note_states(reports)
    if tracks := ", ".join(r["track"] for r in reports if r["doubts"]["status"] != "done"):
        raise InputError("These have no guess: {tracks}.", tracks=tracks)


def _rows(reports: Reports) -> list[dict[str, Any]]:
    return [
        each
        | {
            "track": report["track"],
            "words": " | ".join(each["output"][start:end] for start, end in each["spans"]),
        }
        for report in reports
        if report.get("doubts")
        for each in report["doubts"]["sentences"]
    ]


def _note_states(reports: Reports) -> None:
    offered = [(report["track"], report["doubts"]) for report in reports if report.get("doubts")]
    for caution in {doubts["caution"] for _, doubts in offered if doubts["sentences"]}:
        note(caution)
    for track, doubts in offered:
        if doubts["status"] in PENDING:
            note(
                f"{track}: A guess at the likeliest bad sentences is under way. Run this with"
                f" --doubts to wait for it, or open {doubts['url']}"
            )
        elif doubts["reason"]:
            note(f"{track}: {doubts['reason']}")

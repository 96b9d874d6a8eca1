"""What `yakugo submit` prints of entries and checks."""

from typing import Any

from yakugo.commands.output import Format, note, print_result, warn
from yakugo.messages import InputError
from yakugo.tables import Column

TRACK = Column("track", "Track")
CHECK_COLUMNS = [
    Column("sentences", "Sentences", 0),
    Column("failing_sentences", "Failing", 0),
    Column("exact_match", "Exact match", 2),
    Column("term_recall", "Term recall", 2),
    Column("near_misses", "Near misses", 0),
]
MISS_COLUMNS = [
    Column("line", "Line", 0),
    Column("term", "Missing term"),
    Column("found", "Near miss"),
    Column("causes", "Cause"),
]


def print_entry(form: Format, entry: dict[str, Any]) -> None:
    if entry["status"] == "failed":
        raise InputError("Scoring failed, and no quota was used. {cause}", cause=entry["error"])
    scores = entry["scores"]
    columns = [Column(**column) for column in entry["metrics"]]
    # Slow metrics come later, but a program needs the same columns each time.
    known = [each for each in columns if each.key in (scores or {}) or form is Format.csv]
    if scores or form is Format.json:
        print_result(form, entry, [Column("name", "System"), *known], [scores])
    if scores:
        official = columns[0]
        if mended := official.show(scores["without_near_misses"] or {}):
            note(f"Without its near misses, {official.title} would be {mended}.")
        note(scores["signature"])
    elif entry["status"] == "waiting":
        note("The entry is stored, and waits for the organisers to upload its scores.")
    elif entry["status"] == "scored":
        note("The entry is scored. This phase is blind, so only the organisers see its scores.")


def print_check(form: Format, report: dict[str, Any], with_failures: bool) -> None:
    for warning in report["warnings"]:
        warn(warning)
    misses = _misses(report)
    if with_failures:
        print_result(form, report, MISS_COLUMNS, misses)
    else:
        print_result(form, report, CHECK_COLUMNS, [_figures(report)])
        for miss in misses:
            if miss["found"]:
                note("Line {line} has “{found}” for the term “{term}” ({causes}).".format(**miss))
        if len(misses) > report["near_misses"]:
            note("Add --failures to list the other missing terms too.")
    _note_secret_terms([report])
    place = f"{report['track']} in {report['phase']}"
    note(f"Checked for {place}. No entry was made, and no quota was used.")


def print_entries(form: Format, entries: list[dict[str, Any]], has_waited: bool) -> None:
    """A row for each track. What has no score is named after the table."""
    rows = [{"track": each["track"], **each["scores"]} for each in entries if each["scores"]]
    metrics = {column["key"]: Column(**column) for each in entries for column in each["metrics"]}
    known = [c for key, c in metrics.items() if form is Format.csv or any(key in r for r in rows)]
    if rows or form is Format.json:
        print_result(form, entries, [TRACK, Column("name", "System"), *known], rows)
    unscored = [each for each in entries if each["status"] != "scored"]
    if len(rows) + len(unscored) < len(entries):
        note("The phase is blind, so only the organisers see the scores.")
    for each in unscored:
        if each["status"] == "failed":
            note(f"{each['track']}: Scoring failed, and no quota was used. {each['error']}")
        elif has_waited:
            note(f"{each['track']}: It is stored, but not scored yet. Do not upload it again.")
    if has_waited and (late := [each for each in unscored if each["status"] != "waiting"]):
        tracks = ", ".join(each["track"] for each in late)
        raise InputError("All were uploaded, but these have no score: {tracks}.", tracks=tracks)


def print_checks(form: Format, reports: list[dict[str, Any]], with_failures: bool) -> None:
    if with_failures:
        misses = [{"track": each["track"], **miss} for each in reports for miss in _misses(each)]
        print_result(form, reports, [TRACK, *MISS_COLUMNS], misses)
    else:
        columns = [Column("file", "File"), TRACK, *CHECK_COLUMNS]
        print_result(form, reports, columns, list(map(_figures, reports)))
    _note_secret_terms(reports)
    note("No entry was made, and no quota was used.")


def _figures(report: dict[str, Any]) -> dict[str, Any]:
    """Figures of the given terms alone would be mistaken for scores."""
    is_scored = report["terms"] == "scored"
    return report if is_scored else report | {"exact_match": None, "term_recall": None}


def _note_secret_terms(reports: list[dict[str, Any]]) -> None:
    if tracks := ", ".join(r["track"] for r in reports if r["terms"] in ("other", "glossary")):
        note(f"The scored terms of {tracks} are secret, so only the given ones were checked.")
    if tracks := ", ".join(r["track"] for r in reports if r["terms"] == "none"):
        note(f"No terms are given in {tracks}, so only the format was checked.")


def _misses(report: dict[str, Any]) -> list[dict[str, Any]]:
    return [miss | {"causes": ", ".join(miss["causes"])} for miss in report["misses"]]

"""`yakugo submit`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from yakugo.commands.output import EncodingOption, Format, FormatOption, note, print_result, warn
from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, naming
from yakugo.tables import Column

app = typer.Typer()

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


@app.command()
def submit(
    output: Annotated[Path, typer.Argument(metavar="FILE", help="Your system's output.")],
    url: Annotated[str, typer.Option(envvar="YAKUGO_URL", help="The site's address.")],
    token: Annotated[str, typer.Option(envvar="YAKUGO_TOKEN", help="From your account page.")],
    task: Annotated[str, typer.Option(help="Needed if you have teams in several.")] = "",
    track: Annotated[str, typer.Option(help="Such as ja-en. Needed if there are several.")] = "",
    phase: Annotated[str, typer.Option(help="Needed if several are open to your team.")] = "",
    name: Annotated[str, typer.Option(help="The system's name. By default, the file's.")] = "",
    method: Annotated[str, typer.Option(help="How the system works.")] = "",
    outside_resources: Annotated[str, typer.Option(help="Other data or models that it used.")] = "",
    check: Annotated[
        bool, typer.Option("--check", help="Only check the format and terms. Uses no quota.")
    ] = False,
    failures: Annotated[
        bool, typer.Option("--failures", help="Only check, and list every missing term.")
    ] = False,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for the score.")] = 600,
    encoding: EncodingOption = "utf-8",
    form: FormatOption = Format.table,
) -> None:
    """Upload an output to a Yakugo site, wait, and print its score."""
    from yakugo.commands.client import PENDING, Site, Unavailable

    file = File.read(output)
    file = File(Path(file.name).name, file.data)
    with naming(output):
        check_file_size(len(file.data))
    site = Site(url, token)
    task = task or site.only_task()
    track = track or site.only_track(task)
    if check or failures:
        report = site.send(task, track, "check", file, phase, encoding=encoding)
        _print_check(form, report, failures)
        return
    about = {"name": name, "method": method, "outside_resources": outside_resources}
    try:
        entry = site.send(task, track, "submissions", file, phase, encoding=encoding, **about)
    except Unavailable:
        note("The file may have arrived. Look at your team's submissions before you upload again.")
        raise
    note(f"Uploaded to {entry['track']} in {entry['phase']}: {entry['url']}")
    for warning in entry["warnings"]:
        warn(warning)
    entry = site.wait(entry, wait)
    if entry["status"] in PENDING and wait:
        raise InputError("The entry is stored, but not scored yet. Do not upload it again.")
    _print_entry(form, entry)


def _print_entry(form: Format, entry: dict[str, Any]) -> None:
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
    elif entry["status"] == "scored":
        note("The entry is scored. This phase is blind, so only the organisers see its scores.")


def _print_check(form: Format, report: dict[str, Any], with_failures: bool) -> None:
    for warning in report["warnings"]:
        warn(warning)
    misses = [miss | {"causes": ", ".join(miss["causes"])} for miss in report["misses"]]
    if with_failures:
        print_result(form, report, MISS_COLUMNS, misses)
    else:
        print_result(form, report, CHECK_COLUMNS, [report])
        for miss in misses:
            if miss["found"]:
                note("Line {line} has “{found}” for the term “{term}” ({causes}).".format(**miss))
        if len(misses) > report["near_misses"]:
            note("Add --failures to list the other missing terms too.")
    place = f"{report['track']} in {report['phase']}"
    note(f"Checked for {place}. Nothing was stored, and no quota was used.")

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

NEAR_MISSES_SHOWN = 10
MATCH_COLUMNS = [Column("exact_match", "Exact match", 2), Column("term_recall", "Term recall", 2)]
SCORE_COLUMNS = [
    Column("name", "System"),
    Column("exact_bleu", "Exact+BLEU", 2),
    Column("brevity_penalty", "BP", 3),
    *MATCH_COLUMNS,
    Column("bleu", "BLEU", 2),
    Column("chrf", "chrF", 2),
]
CHECK_COLUMNS = [
    Column("sentences", "Sentences", 0),
    Column("failing_sentences", "Failing", 0),
    *MATCH_COLUMNS,
    Column("near_misses", "Near misses", 0),
]


@app.command()
def submit(
    output: Annotated[Path, typer.Argument(metavar="FILE", help="Your system's output.")],
    url: Annotated[str, typer.Option(envvar="YAKUGO_URL", help="The site's address.")],
    token: Annotated[str, typer.Option(envvar="YAKUGO_TOKEN", help="From your account page.")],
    task: Annotated[str, typer.Option(help="Needed if you have teams in several.")] = "",
    track: Annotated[str, typer.Option(help="Such as ja-en. Needed if there are several.")] = "",
    phase: Annotated[str, typer.Option(help="By default, the current one.")] = "",
    name: Annotated[str, typer.Option(help="The system's name. By default, the file's.")] = "",
    method: Annotated[str, typer.Option(help="How the system works.")] = "",
    outside_resources: Annotated[str, typer.Option(help="Other data or models that it used.")] = "",
    check: Annotated[
        bool, typer.Option("--check", help="Only check the format and terms. Uses no quota.")
    ] = False,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for the score.")] = 600,
    encoding: EncodingOption = "utf-8",
    form: FormatOption = Format.table,
) -> None:
    """Upload an output to a Yakugo site, wait, and print its score."""
    from yakugo.commands.client import PENDING, Site

    file = File(output.name, File.read(output).data)
    with naming(output):
        check_file_size(len(file.data))
    site = Site(url, token)
    task = task or site.only_task()
    track = track or site.only_track(task)
    if check:
        _print_check(form, site.send(task, track, "check", file, phase, encoding=encoding))
        return
    about = {"name": name, "method": method, "outside_resources": outside_resources}
    entry = site.send(task, track, "submissions", file, phase, encoding=encoding, **about)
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
    if scores or form is Format.json:
        print_result(form, entry, SCORE_COLUMNS, [scores])
    if scores:
        if mended := scores["without_near_misses"]:
            note(f"Without its near misses, Exact+BLEU would be {mended['exact_bleu']:.2f}.")
        note(scores["signature"])
    elif entry["status"] == "scored":
        note("The entry is scored. This phase is blind, so only the organisers see its scores.")


def _print_check(form: Format, report: dict[str, Any]) -> None:
    for warning in report["warnings"]:
        warn(warning)
    print_result(form, report, CHECK_COLUMNS, [report])
    for miss in [miss for miss in report["misses"] if miss["found"]][:NEAR_MISSES_SHOWN]:
        causes = ", ".join(miss["causes"])
        note(f"Line {miss['line']} has “{miss['found']}” for the term “{miss['term']}” ({causes}).")
    note("Nothing was stored, and no quota was used.")

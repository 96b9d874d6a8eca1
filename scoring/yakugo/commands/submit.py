"""`yakugo submit`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from yakugo.commands.output import EncodingOption, Format, FormatOption, note, warn
from yakugo.commands.submit_display import print_check, print_checks, print_entries, print_entry
from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, naming

app = typer.Typer()


@app.command()
def submit(
    outputs: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Your system's output, or one for each track."),
    ],
    url: Annotated[str, typer.Option(envvar="YAKUGO_URL", help="The site's address.")],
    token: Annotated[str, typer.Option(envvar="YAKUGO_TOKEN", help="From your account page.")],
    task: Annotated[str, typer.Option(help="Needed if you have teams in several.")] = "",
    track: Annotated[str, typer.Option(help="Such as ja-en. Needed if there are several.")] = "",
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE=TRACK", help="The track of one of several files."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Upload several files without asking first.")
    ] = False,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Upload several files even if one seems wrong.")
    ] = False,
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
    doubts: Annotated[
        bool,
        typer.Option("--doubts", help="Only check, and wait for a guess at the worst sentences."),
    ] = False,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for a score or guess.")] = 600,
    encoding: EncodingOption = "utf-8",
    form: FormatOption = Format.table,
) -> None:
    """Upload outputs to a Yakugo site, wait, and print their scores."""
    from yakugo.commands.client import PENDING, Site, uploading
    from yakugo.commands.submit_batch import Batch
    from yakugo.commands.submit_doubts import note_doubts, print_doubts, wait_for_doubts

    if failures and doubts:
        raise InputError("--failures and --doubts print different tables. Give one at a time.")
    files = list(map(_read, outputs))
    site = Site(url, token)
    task = task or site.only_task()
    about = {"name": name, "method": method, "outside_resources": outside_resources}

    def show(checked: Any, reports: list[dict[str, Any]], print_checked: Callable) -> None:
        if doubts:
            wait_for_doubts(site, reports, wait)
            print_doubts(form, checked, reports)
        else:
            print_checked(form, checked, failures)
            note_doubts(reports)

    if len(files) > 1 or to:
        batch = Batch.of(site, task, phase, encoding, outputs, files, track, to or [])
        if check or failures or doubts:
            reports = batch.check(may_ask=not yes)
            show(reports, reports, print_checks)
        else:
            batch.settle(may_ask=not yes, anyway=anyway)
            print_entries(form, site.wait_for_all(batch.upload(about), wait), has_waited=wait > 0)
        return
    track = track or site.only_track(task)
    if check or failures or doubts:
        report = site.send(task, track, "check", files[0], phase, encoding=encoding)
        show(report, [report], print_check)
        return
    with uploading():
        entry = site.send(task, track, "submissions", files[0], phase, encoding=encoding, **about)
    note(f"Uploaded to {entry['track']} in {entry['phase']}: {entry['url']}")
    for warning in entry["warnings"]:
        warn(warning)
    entry = site.wait(entry, wait)
    if entry["status"] in PENDING and wait:
        raise InputError("The entry is stored, but not scored yet. Do not upload it again.")
    print_entry(form, entry)


def _read(path: Path) -> File:
    file = File.read(path)
    with naming(path):
        check_file_size(len(file.data))
    return File(Path(file.name).name, file.data)

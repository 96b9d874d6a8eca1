"""`yakugo submit` with several files: the site finds their tracks, and the user settles them."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from yakugo.commands.client import Site, uploading
from yakugo.commands.output import note, print_table, warn
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo.tables import Column

LEAVE_OUT = "-"
MATCH_COLUMNS = [
    Column("path", "File"),
    Column("track", "Track"),
    Column("phase", "Phase"),
    Column("evidence", "Found by"),
]


@dataclass
class Batch:
    site: Site
    task: str
    phase: str
    encoding: str
    files: dict[Path, File]
    tracks: dict[Path, str]

    @classmethod
    def of(
        cls,
        site: Site,
        task: str,
        phase: str,
        encoding: str,
        paths: list[Path],
        files: list[File],
        track: str,
        choices: list[str],
    ) -> Self:
        if track:
            raise InputError("--track is for one file. Give each of several with --to FILE=TRACK.")
        tracks = {}
        for choice in choices:
            name, _, slug = choice.rpartition("=")
            meant = [p for p in paths if p == Path(name)] or [p for p in paths if p.name == name]
            if len(set(meant)) != 1 or not slug.strip():
                raise InputError(
                    "--to takes one of the files, “=” and its track, not “{choice}”.", choice=choice
                )
            tracks[meant[0]] = slug.strip()
        return cls(site, task, phase, encoding, dict(zip(paths, files, strict=True)), tracks)

    def settle(self, may_ask: bool, anyway: bool) -> None:
        """Return once every file can be uploaded, and the user has agreed."""
        while True:
            matches = self._match(may_ask)
            if any(match["refusal"] for match in matches.values()):
                raise InputError("No file was uploaded. Mend or leave out those that are refused.")
            if not may_ask or self._is_agreed():
                break
        for path, match in matches.items():
            if match["seems_wrong"] and not anyway:
                question = f"{path} seems to be the wrong file. Upload it anyway? [y/N]"
                if not (may_ask and _ask(question).lower() in ("y", "yes")):
                    raise InputError(
                        "No file was uploaded, because {file} seems to be the wrong one. If it is"
                        " right, add --anyway.",
                        file=str(path),
                    )

    def upload(self, about: dict[str, str]) -> list[dict[str, Any]]:
        with uploading():
            entries = self._send("uploads", anyway=True, **about)
        for entry in entries:
            note(f"Uploaded to {entry['track']} in {entry['phase']}: {entry['url']}")
        return entries

    def check(self, may_ask: bool) -> list[dict[str, Any]]:
        """A spent quota does not stop a check. A file that cannot be read stops only its own."""
        self._match(may_ask)
        reports, unread = [], []
        for path, file in self.files.items():
            try:
                report = self.site.send(
                    self.task, self.tracks[path], "check", file, self.phase, encoding=self.encoding
                )
                reports.append({"file": str(path), **report})
            except InputError as refusal:
                unread.append(str(refusal))
        if unread:
            raise InputError("Some files cannot be checked.\n{causes}", causes="\n".join(unread))
        return reports

    def _match(self, may_ask: bool) -> dict[Path, dict[str, Any]]:
        """Show the matching, and ask until each file has a track or is left out."""
        while self.files:
            matches = dict(zip(self.files, self._send("uploads/match"), strict=True))
            _show(matches)
            if not (unsure := [path for path, match in matches.items() if match["question"]]):
                self.tracks = {path: match["track"] for path, match in matches.items()}
                return matches
            if not may_ask:
                raise InputError(
                    "No file was uploaded. Give the track of {files} with --to FILE=TRACK.",
                    files=", ".join(map(str, unsure)),
                )
            for path in unsure:
                self._choose(path, _ask(f"Track of {path} ({LEAVE_OUT} leaves it out):"))
        raise InputError("No file is left to upload.")

    def _is_agreed(self) -> bool:
        answer = _ask(
            f"Upload these {len(self.files)} files? [y/N, or c to change a track]"
        ).lower()
        if answer in ("c", "change"):
            for path, track in list(self.tracks.items()):
                self._choose(path, _ask(f"Track of {path} [{track}]:") or track)
            return False
        if answer not in ("y", "yes"):
            raise InputError("No file was uploaded.")
        return True

    def _choose(self, path: Path, track: str) -> None:
        self.tracks[path] = track
        if track == LEAVE_OUT:
            del self.files[path], self.tracks[path]

    def _send(self, action: str, **form: object) -> Any:
        form |= {"tracks": [self.tracks.get(path, "") for path in self.files]}
        files = list(self.files.values())
        return self.site.send_all(
            self.task, action, files, self.phase, encoding=self.encoding, **form
        )


def _show(matches: dict[Path, dict[str, Any]]) -> None:
    rows = [
        match | {"path": path, "track": match["track"] or "?"} for path, match in matches.items()
    ]
    with redirect_stdout(sys.stderr):
        print_table(MATCH_COLUMNS, rows)
    for path, match in matches.items():
        for warning in match["warnings"]:
            warn(f"{path}: {warning}")
        if match["refusal"]:
            note(f"Refused: {path}: {match['refusal']}")
        if match["question"]:
            note(f"{path}: {match['question']}")


def _ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    if not (answer := sys.stdin.readline()):
        note("")
        raise InputError(
            "No file was uploaded, since no answer came. In a script, add --yes, and --to"
            " FILE=TRACK for any file whose track is not clear."
        )
    return answer.strip()

"""A participant's calls to a Yakugo site."""

import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import httpx

from yakugo.commands.output import note
from yakugo.formats.files import File
from yakugo.messages import InputError

PENDING = ("queued", "running")
RETRY_PAUSES = (0.5, 1, 2, 4, 8, 16)
TIMEOUT = httpx.Timeout(120, connect=15)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 2.0


class Unavailable(InputError):
    """The site did not answer, or is failing. A later try may work."""


class NotFound(InputError):
    """The site has nothing at an address."""


@contextmanager
def uploading() -> Iterator[None]:
    try:
        yield
    except Unavailable:
        note("The upload may have arrived. Look at your team's submissions before you repeat it.")
        raise


class Site:
    def __init__(self, url: str, token: str) -> None:
        self.url, token = url.strip().rstrip("/").removesuffix("/api/v1"), token.strip()
        if not self.url.startswith(("http://", "https://")):
            raise InputError("The site's address must start with https:// or http://.")
        if not (token.isascii() and token.isprintable() and token):
            raise InputError("That is not an API token. Copy one from your account page.")
        headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(headers=headers, timeout=TIMEOUT)

    def call(self, method: str, *path: object, **options: Any) -> Any:
        address = "/".join([self.url, "api/v1", *(quote(str(part), safe="") for part in path)])
        try:
            response = self._http.request(method, address, **options)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".")
            raise Unavailable(
                "No answer from {url}: {cause}.", url=self.url, cause=cause
            ) from error
        return self._read(response)

    def _read(self, response: httpx.Response) -> Any:
        status = response.status_code
        if response.is_server_error:
            raise Unavailable("The site is failing (HTTP {status}).", status=status)
        if response.is_redirect:
            place = response.headers.get("Location", "").partition("/api/v1")[0]
            raise InputError("The site has moved. Give this address instead: {url}", url=place)
        try:
            body = response.json()
            if response.is_success:
                return body
            detail = body["detail"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                "{url} did not answer as a Yakugo site does (HTTP {status}). Give the address of"
                " the site's front page.",
                url=self.url,
                status=status,
            ) from error
        if status == 401:
            raise InputError("The site does not know this token. Create one on your account page.")
        raise (NotFound if status == 404 else InputError)("{detail}", detail=detail)

    def only_task(self) -> str:
        tasks = [team["task"] for team in self.call("GET", "me")["teams"]]
        if not tasks:
            raise InputError("Your account has no team. Form or join one on the site first.")
        if len(tasks) > 1:
            raise InputError("Choose a task with --task: {tasks}.", tasks=", ".join(tasks))
        return tasks[0]

    def only_track(self, task: str) -> str:
        tracks = _slugs(self._task(task)["tracks"])
        if not tracks:
            raise InputError("The organisers have not added any data yet.")
        if len(tracks) > 1:
            raise InputError("Choose a track with --track: {tracks}.", tracks=", ".join(tracks))
        return tracks[0]

    def send(self, task: str, track: str, action: str, file: File, phase: str, **form: str) -> Any:
        """`action` is `submissions` or `check`."""
        return self._post_files(task, ("tracks", track, action), [("file", file)], phase, form)

    def send_all(
        self, task: str, action: str, files: Sequence[File], phase: str, **form: object
    ) -> Any:
        """`action` is `uploads` or `uploads/match`."""
        fields = [("files", file) for file in files]
        return self._post_files(task, action.split("/"), fields, phase, form)

    def _post_files(
        self, task: str, path: Sequence[str], files: list[tuple[str, File]], phase: str, form: dict
    ) -> Any:
        options = {"params": {"phase": phase}, "files": files, "data": form}
        try:
            return self._post(("tasks", task, *path), options)
        except NotFound:
            about = self._task(task)
            raise InputError(
                "{task} has no data for that track and phase. Tracks: {tracks}. Phases: {phases}.",
                task=task,
                tracks=", ".join(_slugs(about["tracks"])),
                phases=", ".join(_slugs(about["phases"])),
            ) from None

    def _post(self, path: tuple[str, ...], options: dict[str, Any]) -> Any:
        """However often it is sent, the site acts on one key once."""
        options = options | {"headers": {"Idempotency-Key": str(uuid.uuid4())}}
        for pause in RETRY_PAUSES:
            try:
                return self.call("POST", *path, **options)
            except Unavailable as failure:
                note(f"{failure} Sending it again, which cannot upload it twice.")
                time.sleep(pause)
        return self.call("POST", *path, **options)

    def _task(self, task: str) -> dict[str, Any]:
        try:
            return self.call("GET", "tasks", task)
        except NotFound:
            tasks = ", ".join(_slugs(self.call("GET", "tasks")))
            raise InputError(
                "The site has no task “{task}”. Its tasks: {tasks}.", task=task, tasks=tasks
            ) from None

    def wait(
        self, work: dict[str, Any], seconds: float, kind: str = "submissions"
    ) -> dict[str, Any]:
        """One of `submissions` or `doubts`, once it is not pending or the time has run out."""
        deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE
        while work["status"] in PENDING and time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(pause * 1.2, _LONGEST_PAUSE)
            try:
                work = self.call("GET", kind, work["id"])
            except Unavailable:
                continue  # It is stored, and outlasts a restart of the site.
        return work

    def wait_for_all(
        self, works: list[dict[str, Any]], seconds: float, kind: str = "submissions"
    ) -> list[dict[str, Any]]:
        deadline = time.monotonic() + seconds
        return [self.wait(work, deadline - time.monotonic(), kind) for work in works]


def _slugs(rows: list[dict[str, Any]]) -> list[str]:
    return [row["slug"] for row in rows]

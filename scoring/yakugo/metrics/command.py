"""A metric that is a command: JSON Lines of segments in, and a number a line out."""

import hashlib
import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from yakugo.messages import InputError
from yakugo.metrics.batched import Segment, finite
from yakugo.metrics.outside import Outside
from yakugo.terms import term_to_json

SECONDS_TO_START, SECONDS_A_SEGMENT = 600, 2
_MOST_BYTES = 2**27
"""Of either stream, so that a command which prints without end cannot fill the disk."""
_LOG_BYTES = 2000
_SCRIPT = re.compile(r"""(['"])([^'"]+\.(?:py|sh|pl))\1|([^\s'"=]+\.(?:py|sh|pl))(?!\S)""")


class CommandFailed(InputError):
    """Its message is safe to show anyone. Its `log` is not: it may quote the references."""

    log = ""

    def __str__(self) -> str:
        return f"{self.render()}\n{self.log}".strip()


def _positive(value: Any) -> float:
    if (seconds := finite(value)) <= 0:
        raise ValueError(value)
    return seconds


class Command(Outside):
    options = {**Outside.options, "timeout": _positive, "version": str}
    timeout: float | None = None
    version = ""
    """Tells two models apart where the command's own text does not."""

    def __init__(self, key: str, command: str) -> None:
        super().__init__(key)
        self.command = command

    @property
    def origin(self) -> str:
        """A digest of the command, which may hold paths or keys, and of the scripts it names."""
        digest = hashlib.sha256(json.dumps([self.command, self.version]).encode())
        for _, quoted, plain in _SCRIPT.findall(self.command):
            with suppress(OSError, RuntimeError):
                digest.update(Path(quoted or plain).expanduser().read_bytes())
        return digest.hexdigest()[:8]

    def score(self, segments: Sequence[Segment], language: str) -> list[float]:
        with TemporaryFile() as given, TemporaryFile() as printed, TemporaryFile() as log:
            given.writelines(map(_json_line, segments))
            given.seek(0)
            try:
                self._run(given, printed, log, len(segments))
                return self._numbers(printed, len(segments))
            except CommandFailed as error:
                error.log = f"{_end_of(log)}\n{error.log}".strip()
                raise

    def _run(self, given: IO[bytes], printed: IO[bytes], log: IO[bytes], segments: int) -> None:
        limit = self.timeout or SECONDS_TO_START + SECONDS_A_SEGMENT * segments
        deadline = time.monotonic() + limit
        with _started(self.command, stdin=given, stdout=printed, stderr=log) as process:
            while not _ends_soon(process.wait):
                if max(map(_size, (printed, log))) > _MOST_BYTES:
                    raise CommandFailed("{metric} printed without end.", metric=self.title)
                if time.monotonic() > deadline:
                    raise CommandFailed(
                        "{metric} did not finish in {seconds} seconds, and was stopped.",
                        metric=self.title,
                        seconds=f"{limit:g}",
                    )
        if process.returncode:
            raise CommandFailed(
                "{metric} crashed, with exit status {status}.",
                metric=self.title,
                status=process.returncode,
            )

    def _numbers(self, printed: IO[bytes], segments: int) -> list[float]:
        printed.seek(0)
        text = printed.read(_MOST_BYTES).decode("utf-8-sig", "replace").rstrip()
        numbers = []
        for number, line in enumerate(text.split("\n") if text else (), 1):
            try:
                numbers.append(finite(line))
            except ValueError:
                error = CommandFailed(
                    "Line {line} of what {metric} printed is not a finite number. It must print"
                    " only scores, and all else to standard error.",
                    line=number,
                    metric=self.title,
                )
                error.log = f"{number}: {line[:200]}"
                raise error from None
        if len(numbers) != segments:
            raise CommandFailed(
                "{metric} gave {scores} scores for {segments} segments.",
                metric=self.title,
                scores=len(numbers),
                segments=segments,
            )
        return numbers


def segment_json(segment: Segment) -> dict[str, Any]:
    return segment._asdict() | {"terms": list(map(term_to_json, segment.terms))}


def _json_line(segment: Segment) -> bytes:
    """In ASCII, which no locale and no way of splitting lines can misread."""
    return json.dumps(segment_json(segment)).encode() + b"\n"


@contextmanager
def _started(command: str, **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The command and all its children end with the block, even if this process is killed.

    They share a group with a guard, which ends the group when its pipe from here closes.
    """
    with subprocess.Popen(
        "read _; kill -KILL 0", shell=True, stdin=subprocess.PIPE, process_group=0
    ) as guard:
        process = subprocess.Popen(command, shell=True, process_group=guard.pid, **streams)
        try:
            yield process
        finally:
            process.kill()
            process.wait()


def _ends_soon(wait: Callable[[float], int]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        wait(0.1)
        return True
    return False


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _end_of(file: IO[bytes]) -> str:
    file.seek(max(0, _size(file) - _LOG_BYTES))
    return file.read(_LOG_BYTES).decode(errors="replace").replace("\0", "").strip()

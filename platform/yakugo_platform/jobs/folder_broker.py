"""Celery's filesystem broker, with messages that appear and vanish whole.

Kombu creates a message's file before it writes it, so a worker that polls quickly can read an
empty one and crash.
"""

import time
import uuid
from contextlib import suppress
from json import JSONDecodeError
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **options: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.draft")
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(".msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Of several workers that read it, the one that removes it has it.
            # A power cut can leave it empty, and then the sweeper sends another.
            with suppress(FileNotFoundError, JSONDecodeError):
                payload = path.read_text()
                path.unlink()
                return loads(payload)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel

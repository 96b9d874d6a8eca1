"""A private file that appears whole or not at all, even if its writer is killed."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        descriptor = _open(draft)
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
            if not draft.exists():
                # Given a `src_dir_fd`, Python follows the symbolic link.
                os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open(draft: Path) -> int:
    """With no name yet, where the system and the disk allow it."""
    try:
        return os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        return os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)

"""Writing a model's files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from yakugo.messages import InputError, naming


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file so that a kill leaves the old one or the new one, never a part."""
    partial = path.with_name(f"{path.name}.partial")
    with naming(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        except OSError as error:
            raise InputError("Cannot write it: {cause}.", cause=str(error.strerror)) from error

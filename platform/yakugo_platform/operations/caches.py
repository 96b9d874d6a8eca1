"""The cache that a machine's web processes share. It holds the counts behind the rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.cache.backends.filebased import FileBasedCache
from django.core.files import locks


class FolderCache(FileBasedCache):
    """Django's cache in files, with the atomic `add` and `incr` that counting needs."""

    _dir: str

    def set(self, *arguments: Any, **options: Any) -> None:
        with suppress(OSError):  # Pages can still be read on a full disk.
            super().set(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> bool:
        with self._turn():
            return super().add(*arguments, **options)

    def incr(self, *arguments: Any, **options: Any) -> int:
        with self._turn():
            return super().incr(*arguments, **options)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with Path(self._dir).with_suffix(".lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            yield

    def _cull(self) -> None:
        """Django's drops entries at random, and would forget live counts to keep expired ones."""
        names = self._list_cache_files()  # type: ignore[attr-defined]
        if len(names) >= self._max_entries:
            for name in names:
                with suppress(FileNotFoundError), Path(name).open("rb") as file:
                    self._is_expired(file)  # type: ignore[attr-defined]
            super()._cull()  # type: ignore[misc]

"""The cache that web processes share. It holds the counts behind the rate limits."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.redis import RedisCache
from django.core.files import locks

REDIS_PAUSE_SECONDS = 5

logger = logging.getLogger(__name__)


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


def _on_either(method: str) -> Callable[..., Any]:
    def call(self: "RedisOrFolderCache", *arguments: Any, **options: Any) -> Any:
        from redis import RedisError

        if time.monotonic() >= RedisOrFolderCache.paused_until:
            try:
                return getattr(self.redis, method)(*arguments, **options)
            except RedisError as error:
                logger.warning("the cache does without Redis: %s", error)
                RedisOrFolderCache.paused_until = time.monotonic() + REDIS_PAUSE_SECONDS
        return getattr(self.folder, method)(*arguments, **options)

    return call


class RedisOrFolderCache(BaseCache):
    """While Redis is away, each machine counts for itself."""

    paused_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        patience = {"socket_connect_timeout": 1, "socket_timeout": 1}
        self.redis = RedisCache(settings.REDIS_URL, {"KEY_PREFIX": "yakugo", "OPTIONS": patience})
        self.folder = FolderCache(location, params)

    add = _on_either("add")
    get = _on_either("get")
    set = _on_either("set")
    touch = _on_either("touch")
    incr = _on_either("incr")
    delete = _on_either("delete")
    clear = _on_either("clear")
